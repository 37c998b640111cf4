use std::{fmt, io};

use bytesize::ByteSize;

use super::message::Diagnostic;
use crate::limits;

pub const RESTORE: &str = "restore it from version control, or export it again";

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// In bytes where the rounded sizes would look the same.
pub fn over_limit(size: u64, limit: u64) -> String {
    let rounded = [size, limit].map(|bytes| ByteSize(bytes).to_string());
    if rounded[0] == rounded[1] {
        format!("{} over the limit of {}", counted((size - limit) as usize, "byte"), rounded[1])
    } else {
        format!("{}, over the limit of {}", rounded[0], rounded[1])
    }
}

/// `part` completes "it ends inside …".
pub fn truncated(part: &str) -> Diagnostic {
    Diagnostic::error(format!("the file is truncated: it ends inside {part}")).with_help(RESTORE)
}

pub fn damaged(how: impl fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the file is damaged: {how}")).with_help(RESTORE)
}

pub fn wrong_length() -> Diagnostic {
    damaged("it decodes to another length than its headers give")
}

pub fn changed_during_build() -> Diagnostic {
    Diagnostic::error("the file changed during the build").with_help("build again once it has been saved")
}

pub fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::io("read it", &error)
}

pub fn too_many_assets() -> Diagnostic {
    let message =
        format!("there are more than the limit of {} assets, or 2 GiB of names", limits::MAX_ASSETS);
    Diagnostic::error(message).with_help("split the sources between several packs")
}

pub fn needs_feature(what: &str, feature: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{what} needs the cargo feature `{feature}`, and this packer was compiled without it"
    ))
    .with_help(format!("add \"{feature}\" to the `features` of mton-packer in Cargo.toml"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_never_looks_equal_to_the_limit_that_it_is_over() {
        assert_eq!(over_limit(3 << 30, 2 << 30), "3.0 GiB, over the limit of 2.0 GiB");
        assert_eq!(over_limit((2 << 30) + 1, 2 << 30), "1 byte over the limit of 2.0 GiB");
    }
}
