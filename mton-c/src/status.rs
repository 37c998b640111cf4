//! Status codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mton_status::*;

/// How a call went. After anything but MTON_OK, mton_message() has the file, the cause and the remedy.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_status {
    MTON_OK = 0,
    /// A pointer is null, text is not UTF-8, or a size, number or reference is wrong.
    MTON_BAD_ARGUMENT = 1,
    /// There is no such asset or part of one.
    MTON_NOT_FOUND = 2,
    /// The system refused a file, or memory.
    MTON_IO = 3,
    /// The file is damaged, cut short, or of another kind.
    MTON_DAMAGED = 4,
    /// The file is from a later version of this library or of the game.
    MTON_TOO_NEW = 5,
    /// The file is whole, but is another game's save, a patch for another pack, or a patch in place of a pack.
    MTON_WRONG_FILE = 6,
    /// The asset is stored in a form that this call can't give.
    MTON_WRONG_FORM = 7,
    /// The buffer or array has the wrong length.
    MTON_BUFFER = 8,
    /// Something is past a stated limit.
    MTON_LIMIT = 9,
    /// Someone else holds the slot, or it has a save that this handle has not loaded.
    MTON_CONFLICT = 10,
    /// The save function's fields differ from the save's, or a value does not fit its field.
    MTON_MISMATCH = 11,
    /// The save function broke a rule.
    MTON_MISUSE = 12,
    /// The save function called mton_archive_refuse(), or the rules refuse a level.
    MTON_REFUSED = 13,
    /// A bug in this library.
    MTON_INTERNAL = 14,
}

/// Boxed, to keep the path that succeeds small.
pub struct Failure(Box<(mton_status, String)>);

pub type Result<T = ()> = std::result::Result<T, Failure>;

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

impl Failure {
    #[cold]
    pub fn new(status: mton_status, message: impl Display) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new(MTON_BAD_ARGUMENT, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(MTON_NOT_FOUND, message)
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }

    /// Makes this the thread's message.
    #[cold]
    pub fn report(self) -> mton_status {
        let (status, message) = *self.0;
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // A call from `atexit` comes after the thread's storage is gone.
        let _ = MESSAGE.try_with(|it| it.replace(message));
        status
    }
}

/// Runs the body of an exported function. No panic gets past it.
#[inline(always)]
pub fn guard(body: impl FnOnce() -> Result) -> mton_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => MTON_OK,
        Ok(Err(failure)) => failure.report(),
        Err(_) => {
            Failure::new(MTON_INTERNAL, "libmton has a bug; please report what it printed to stderr").report()
        }
    }
}

impl From<pack_runtime::Error> for Failure {
    #[cold]
    fn from(error: pack_runtime::Error) -> Self {
        use pack_runtime::ErrorKind::*;
        let status = match error.kind() {
            Io(_) => MTON_IO,
            NotAPack | Truncated { .. } | Damaged { .. } => MTON_DAMAGED,
            NewerVersion { .. } | Unsupported { .. } => MTON_TOO_NEW,
            NoSuchIndex { .. }
            | NoSuchName { .. }
            | NoSuchPart { .. }
            | NoSuchAsset { .. }
            | Removed { .. } => MTON_NOT_FOUND,
            IsOverlay | NotAnOverlay | WrongBase | AlreadyPatched | SameName { .. } => MTON_WRONG_FILE,
            OnPage { .. } | NotStreamed { .. } | FeatureOff { .. } => MTON_WRONG_FORM,
            BufferLength { .. } => MTON_BUFFER,
            OverLimit { .. } => MTON_LIMIT,
            _ => MTON_BAD_ARGUMENT,
        };
        Self::new(status, in_terms_of_c(error))
    }
}

impl From<lbp_save::Error> for Failure {
    fn from(error: lbp_save::Error) -> Self {
        use lbp_save::ErrorKind::*;
        let status = match error.kind() {
            Io => MTON_IO,
            Corrupt => MTON_DAMAGED,
            Foreign => MTON_WRONG_FILE,
            TooNew => MTON_TOO_NEW,
            Conflict => MTON_CONFLICT,
            Mismatch => MTON_MISMATCH,
            Limit => MTON_LIMIT,
            Custom => MTON_REFUSED,
            _ => MTON_MISUSE,
        };
        Self::new(status, in_terms_of_c(error))
    }
}

/// The remedies that the Rust crates' messages give, and what C has in their place.
const REMEDIES: &[(&str, &str)] = &[
    ("`Game::new`", "`mton_game`"),
    ("give them as a `Vec<u8>`, or use `include_pack!`", "align them, or use mton_pack_open_range()"),
    ("take its page's", "call mton_page_mips() for its page"),
    ("open its base and mount it on that", "open its base, and give this to mton_pack_patch()"),
    ("put it in a stack", "give it to mton_pack_stack()"),
    ("name a folder with `Slots::new`", "give mton_slot_open() a folder"),
    ("`Uid::new_global` or `World::spawn`", "or mton_world_spawn()"),
    ("`Uid`", "MTON_UID"),
    ("use an `Option` or a list", "use MTON_ADD_OPTION or MTON_ADD_LIST"),
    ("`alias`", "alias, as in mton_field()'s name \"new|old\""),
];

fn in_terms_of_c(error: impl Display) -> String {
    REMEDIES.iter().fold(error.to_string(), |message, (rust, c)| message.replace(rust, c))
}

/// What last went wrong on this thread. Never null. It lasts until this thread's next call into the library.
#[unsafe(no_mangle)]
pub extern "C" fn mton_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The MTON_ABI of the library that is loaded. It must be at least that of your header.
#[unsafe(no_mangle)]
pub extern "C" fn mton_abi() -> u32 {
    MTON_ABI
}

/// Raised whenever a function or a struct's field is added.
pub const MTON_ABI: u32 = 2;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert!(guard(|| panic!("on purpose")) == MTON_INTERNAL);
        assert!(MESSAGE.with_borrow(|message| message.to_string_lossy().contains("has a bug")));
    }
}
