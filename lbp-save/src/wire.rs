//! Bytes: variable-length integers, length-prefixed runs, and a cursor that checks every read.

use std::cell::RefCell;

use crate::{Error, Result, Uid};

#[inline(always)]
pub(crate) fn put_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline(always)]
pub(crate) fn put_count(out: &mut Vec<u8>, count: usize) {
    put_varint(out, count as u64);
}

#[inline]
pub(crate) fn put_run(out: &mut Vec<u8>, bytes: &[u8]) {
    put_count(out, bytes.len());
    out.extend_from_slice(bytes);
}

/// Starts a run whose length is not known yet, on the guess that one byte will hold it.
#[inline(always)]
pub(crate) fn begin_run(out: &mut Vec<u8>) -> usize {
    out.push(0);
    out.len()
}

#[inline]
pub(crate) fn end_run(out: &mut Vec<u8>, start: usize) {
    let length = out.len() - start;
    if length < 0x80 {
        out[start - 1] = length as u8;
    } else {
        widen_prefix(out, start, length);
    }
}

fn widen_prefix(out: &mut Vec<u8>, start: usize, length: usize) {
    let mut prefix = Vec::new();
    put_count(&mut prefix, length);
    out.splice(start - 1..start, prefix);
}

/// The bytes that are still to be read.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    bytes: &'a [u8],
    /// Where to note each uid that is read, so that a world can find those that dangle.
    pub(crate) references: Option<&'a RefCell<Vec<Uid>>>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, references: None }
    }

    #[inline(always)]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.bytes.split_off(..length).ok_or_else(ends_early)
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.bytes.split_first_chunk().ok_or_else(ends_early)?;
        self.bytes = rest;
        Ok(*array)
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    #[inline(always)]
    pub(crate) fn flag(&mut self) -> Result<bool> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(Error::corrupt("a flag is neither 0 nor 1")),
        }
    }

    /// Reads the zero byte that stands for a value with no parts.
    pub(crate) fn filler(&mut self) -> Result<()> {
        match self.byte()? {
            0 => Ok(()),
            _ => Err(Error::corrupt("an empty value holds data")),
        }
    }

    #[inline(always)]
    pub(crate) fn varint(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        match self.byte()? {
            top @ (0 | 1) => Ok(number | u64::from(top) << 63),
            _ => Err(out_of_range()),
        }
    }

    #[inline(always)]
    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        T::try_from(self.varint()?).map_err(|_| out_of_range())
    }

    /// Reads how many things follow. Each takes a byte or more, so the input bounds the count.
    #[inline(always)]
    pub(crate) fn count(&mut self) -> Result<usize> {
        let count = self.number()?;
        if count > self.bytes.len() { Err(ends_early()) } else { Ok(count) }
    }

    #[inline(always)]
    pub(crate) fn run(&mut self) -> Result<Self> {
        let length = self.number()?;
        Ok(Self { bytes: self.take(length)?, ..*self })
    }

    #[inline]
    pub(crate) fn text(&mut self) -> Result<&'a str> {
        str::from_utf8(self.run()?.bytes).map_err(|_| Error::corrupt("a string is not UTF-8"))
    }

    #[inline]
    pub(crate) fn finish(self) -> Result<()> {
        match self.bytes {
            [] => Ok(()),
            _ => Err(Error::corrupt("a value is followed by stray bytes")),
        }
    }
}

#[cold]
fn ends_early() -> Error {
    Error::corrupt("a value ends early")
}

#[cold]
pub(crate) fn out_of_range() -> Error {
    Error::corrupt("a number is out of range for its type")
}
