//! The game's own memory, and what a load does to it.

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use lbp_save::{ErrorKind, Result, dynamic};

use super::value::misuse;

// C's own allocator, so that the game can `realloc` and `free` a list that was loaded.
unsafe extern "C" {
    fn calloc(count: usize, size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

/// Bytes that may be read and written. They are never made a Rust reference, since C has pointers to them too.
#[derive(Clone, Copy)]
pub struct Memory {
    start: NonNull<u8>,
    size: usize,
}

impl Memory {
    /// # Safety
    ///
    /// `start` is null, or leads to `size` bytes that outlast the result.
    pub unsafe fn new(start: *mut c_void, size: usize) -> Result<Self> {
        let start = NonNull::new(start.cast())
            .ok_or_else(|| misuse("a pointer is null; pass the field's address"))?;
        Ok(Self { start, size })
    }

    pub fn address(self) -> *mut c_void {
        self.start.as_ptr().cast()
    }

    /// Its parts of this size, which is not 0.
    pub fn items(self, size: usize) -> impl ExactSizeIterator<Item = Self> {
        // SAFETY: each part lies within it.
        (0..self.size / size).map(move |at| Self { start: unsafe { self.start.add(at * size) }, size })
    }

    pub fn read(self, into: &mut [u8]) {
        // SAFETY: neither side's end is passed.
        unsafe { ptr::copy(self.start.as_ptr(), into.as_mut_ptr(), into.len().min(self.size)) }
    }

    /// Writes as many of these bytes as fit, and then zeros.
    pub fn write(self, bytes: &[u8]) {
        // SAFETY: neither side's end is passed.
        unsafe {
            self.start.write_bytes(0, self.size);
            ptr::copy(bytes.as_ptr(), self.start.as_ptr(), bytes.len().min(self.size));
        }
    }

    pub fn copy_from(self, other: Self) {
        // SAFETY: neither side's end is passed. Padding is copied as it is.
        unsafe { ptr::copy(other.start.as_ptr(), self.start.as_ptr(), self.size.min(other.size)) }
    }

    pub fn number(self) -> u64 {
        let mut bytes = [0; 8];
        self.read(&mut bytes);
        u64::from_le_bytes(bytes)
    }

    pub fn set_number(self, number: u64) {
        self.write(&number.to_le_bytes());
    }

    pub fn pointer<T>(self) -> *mut T {
        ptr::with_exposed_provenance_mut(self.number() as usize)
    }

    pub fn set_pointer<T>(self, pointer: *mut T) {
        self.set_number(pointer.expose_provenance() as u64);
    }
}

/// Zeroed memory that is freed unless it is kept.
pub struct Block(pub Memory);

impl Block {
    pub fn new(count: usize, size: usize) -> Result<Self> {
        // SAFETY: `calloc` takes any sizes, and gives null or that many bytes, which the block owns.
        let memory = unsafe { Memory::new(calloc(count.max(1), size), count.saturating_mul(size)) };
        let refused = |_| {
            dynamic::error(
                ErrorKind::Limit,
                format_args!("there is no memory for {count} items of {size} bytes"),
            )
        };
        memory.map(Self).map_err(refused)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it came from `calloc`, and was not handed over.
        unsafe { free(self.0.address()) }
    }
}

/// What a load has made. The game gets it only if the whole load succeeds.
#[derive(Default)]
pub struct Pending {
    pub blocks: Vec<Block>,
    /// Each is told whether the load succeeded.
    endings: Vec<Box<dyn FnOnce(bool)>>,
}

impl Pending {
    /// Loads into the handle that `field` points to, or into a new one if it is null.
    pub fn load_handle<T: 'static>(&mut self, field: Memory, loaded: T) {
        let old = field.pointer::<T>();
        if old.is_null() {
            let handle = Box::into_raw(Box::new(loaded));
            field.set_pointer(handle);
            self.endings.push(Box::new(move |has_succeeded| {
                if !has_succeeded {
                    // SAFETY: it came from `Box::into_raw`, and was not handed over.
                    drop(unsafe { Box::from_raw(handle) });
                }
            }));
        } else {
            self.endings.push(Box::new(move |has_succeeded| {
                if has_succeeded {
                    // SAFETY: a field of this type that is not null holds a live handle.
                    unsafe { *old = loaded };
                }
            }));
        }
    }

    pub fn hand_over(mut self) {
        self.blocks.drain(..).for_each(std::mem::forget);
        self.endings.drain(..).for_each(|end| end(true));
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.endings.drain(..).for_each(|end| end(false));
    }
}
