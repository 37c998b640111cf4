//! Pointers from C. Their fields are private, so only a C caller makes one, and the header says what it may pass.

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

pub use crate::pack::mton_pack;
pub use crate::status::{Failure, Result, guard, mton_status};

/// A handle or other argument that must not be null.
#[inline(always)]
pub fn need<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| null(name))
}

#[cold]
fn null(name: &str) -> Failure {
    Failure::argument(format_args!("`{name}` is null; check the status of the call that should have set it"))
}

/// Null, or text that ends in a zero byte and outlasts the call.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub const NULL: Self = Self(ptr::null());

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Result<&str> {
        if self.is_null() {
            return Err(null(name));
        }
        // SAFETY: it is not null, so it is a C string.
        let bytes = unsafe { CStr::from_ptr(self.0) }.to_bytes();
        if bytes.is_ascii() {
            // SAFETY: ASCII is UTF-8. The full check costs as much as finding an asset does.
            return Ok(unsafe { str::from_utf8_unchecked(bytes) });
        }
        str::from_utf8(bytes)
            .map_err(|_| Failure::argument(format_args!("`{name}` is not UTF-8; convert it")))
    }
}

/// Null, or bytes of the length that is passed beside it.
#[repr(transparent)]
pub struct Input(*const c_void);

impl Input {
    pub fn get(&self, length: usize) -> Result<&[u8]> {
        let start = checked(self.0.cast::<u8>().cast_mut(), length, "bytes")?;
        // SAFETY: the caller has `length` bytes there.
        Ok(unsafe { slice::from_raw_parts(start, length) })
    }
}

fn checked<T>(start: *mut T, length: usize, name: &str) -> Result<*mut T> {
    if start.is_null() {
        return Err(null(name));
    }
    if !start.is_aligned() || length > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::argument(format_args!("`{name}` is misaligned, or its length is negative")));
    }
    Ok(start)
}

/// Null, or room for results, of the size that is passed beside it or else for one `T`.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    /// For a result that the caller may not want.
    pub fn offer(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: the caller has room for a `T` there.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    pub fn set(&self, value: T) -> Result {
        need(ptr::NonNull::new(self.0), "out").map(|_| self.offer(value))
    }

    /// For a struct that can grow. A later header's is longer, and gets zeros for what this library lacks. An earlier
    /// one's is shorter, and gets what it has room for.
    #[inline(always)]
    pub fn put(&self, size: usize, value: T) -> Result {
        // A pointer's size is what `sizeof` gives by mistake.
        let is_too_short =
            size < size_of::<T>() && (size <= size_of::<usize>() || !size.is_multiple_of(align_of::<T>()));
        if self.0.is_null() || is_too_short || size > size_of::<T>() + MAX_GROWTH {
            return Err(bad_struct(size, size_of::<T>()));
        }
        // SAFETY: the caller has `size` bytes there, and no more are written.
        unsafe {
            if size < size_of::<T>() {
                self.0.cast::<u8>().copy_from_nonoverlapping(ptr::from_ref(&value).cast(), size);
                return Ok(());
            }
            self.0.write_unaligned(value);
            if size > size_of::<T>() {
                self.0.add(1).cast::<u8>().write_bytes(0, size - size_of::<T>());
            }
        }
        Ok(())
    }

    /// Fills an array, or only counts if there is none.
    pub fn fill(
        &self,
        size: usize,
        capacity: usize,
        count: Out<usize>,
        items: impl IntoIterator<Item = T>,
    ) -> Result {
        count.set(0)?;
        if self.0.is_null() && capacity > 0 {
            return Err(null("items"));
        }
        let mut total = 0;
        for item in items {
            if total < capacity {
                Self(self.0.wrapping_byte_add(total * size)).put(size, item)?;
            }
            total += 1;
        }
        count.offer(total);
        if total > capacity && !self.0.is_null() {
            let message =
                format_args!("there are {total} items, and room for {capacity}; pass a longer array");
            return Err(Failure::new(mton_status::MTON_BUFFER, message));
        }
        Ok(())
    }

    /// As `fill`, up to the first error.
    pub fn try_fill(
        &self,
        size: usize,
        capacity: usize,
        count: Out<usize>,
        items: impl Iterator<Item = Result<T>>,
    ) -> Result {
        let mut outcome = Ok(());
        let filled = self.fill(
            size,
            capacity,
            count,
            items.map_while(|item| item.map_err(|it| outcome = Err(it)).ok()),
        );
        outcome.and(filled)
    }
}

const MAX_GROWTH: usize = 4096;

#[cold]
fn bad_struct(size: usize, wanted: usize) -> Failure {
    Failure::argument(format_args!(
        "the result is null, or has {size} bytes where its struct has {wanted}; pass it with MTON_OUT or MTON_ALL"
    ))
}

/// The types for which zero bytes are a value.
pub trait Plain {}
impl Plain for u8 {}
impl Plain for i16 {}
impl Plain for f32 {}

impl<T: Plain> Out<T> {
    /// Cleared first, since C may pass memory that has never been written.
    pub fn buffer(&mut self, length: usize) -> Result<&mut [T]> {
        let start = checked(self.0, length, "buffer")?;
        // SAFETY: the caller has room for `length` of them there, and lends it for the call.
        unsafe {
            start.write_bytes(0, length);
            Ok(slice::from_raw_parts_mut(start, length))
        }
    }
}

impl<T> Out<*mut T> {
    /// Hands over a new handle, or null if `make` fails.
    pub fn create(&self, make: impl FnOnce() -> Result<T>) -> Result {
        self.set(ptr::null_mut())?;
        self.set(Box::into_raw(Box::new(make()?)))
    }
}

/// Frees a handle. No panic gets past it.
pub fn close<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

/// Borrowed UTF-8 with NO zero byte after it. Print it with "%.*s" and MTON_PRINTF_ARGS. What is absent has a null `text`.
#[repr(C)]
pub struct mton_str {
    text: *const c_char,
    length: usize,
}

impl From<&str> for mton_str {
    fn from(text: &str) -> Self {
        Self { text: text.as_ptr().cast(), length: text.len() }
    }
}

impl From<Option<&str>> for mton_str {
    fn from(text: Option<&str>) -> Self {
        text.map_or(Self { text: ptr::null(), length: 0 }, Self::from)
    }
}

/// The start of something that is lent, or null where it can't be.
pub fn lend<T>(items: Option<&[T]>) -> *const T {
    items.map_or(ptr::null(), <[T]>::as_ptr)
}

/// Bytes that the library made for you. Free them with mton_bytes_free().
pub struct mton_bytes(pub Box<dyn AsRef<[u8]>>);

/// The bytes, which last until they are freed, and their `length`. Null gives null and 0.
#[unsafe(no_mangle)]
pub extern "C" fn mton_bytes_data(bytes: Option<&mton_bytes>, length: Out<usize>) -> *const u8 {
    let bytes = bytes.map(|it| (*it.0).as_ref());
    length.offer(bytes.map_or(0, <[u8]>::len));
    lend(bytes)
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_bytes_free(bytes: Option<Box<mton_bytes>>) {
    close(bytes);
}
