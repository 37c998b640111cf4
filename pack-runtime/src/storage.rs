//! The places where a pack's bytes can live.

use std::any::Any;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::format::ALIGNMENT;
use crate::{Error, ErrorKind, Result};

pub(crate) type Storage = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(crate) fn map(path: &Path) -> io::Result<Storage> {
    let (file, size) = open(path)?;
    map_file(&file, 0..size)
}

pub(crate) fn part(path: &Path, range: Range<u64>) -> io::Result<Storage> {
    let (mut file, size) = open(path)?;
    if range.start > range.end || range.end > size {
        let problem = format!("bytes {range:?} are not within its {size}; check the offset and the length");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
    }
    if range.start.is_multiple_of(ALIGNMENT) {
        return map_file(&file, range);
    }
    file.seek(SeekFrom::Start(range.start))?;
    read_file(file, range.end - range.start)
}

/// For a file that others may overwrite at any time. A large one is copied to a nameless file, not into memory.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn copy(path: &Path) -> io::Result<Storage> {
    const MOST_IN_MEMORY: u64 = 64 << 10;
    if path.metadata()?.len() <= MOST_IN_MEMORY {
        return read(path);
    }
    let copy_into = |copy: io::Result<File>| {
        let ((file, size), mut copy) = (open(path)?, copy?);
        let size = io::copy(&mut file.take(size), &mut copy)?;
        map_file(&copy, 0..size)
    };
    // Beside the file if there is room, where the copy may be a reflink and isn't on a RAM disk.
    copy_into(tempfile::tempfile_in(path.with_file_name(".")))
        .or_else(|_| copy_into(tempfile::tempfile()))
        .or_else(|_| read(path))
}

#[cfg(target_family = "wasm")]
pub(crate) use read as copy;

fn map_file(file: &File, range: Range<u64>) -> io::Result<Storage> {
    let size = usize::try_from(range.end - range.start).map_err(|_| io::ErrorKind::OutOfMemory)?;
    if size == 0 {
        return Ok(Arc::new(Buffer::default()));
    }
    // SAFETY: the map is read-only, and sound while nobody changes the file in place. That is the
    // contract on the crate's front page, which the packer keeps by renaming a new file over the old.
    #[allow(unsafe_code)]
    Ok(Arc::new(unsafe { memmap2::MmapOptions::new().offset(range.start).len(size).map(file) }?))
}

pub(crate) fn read(path: &Path) -> io::Result<Storage> {
    let (file, size) = open(path)?;
    read_file(file, size)
}

fn read_file(file: File, size: u64) -> io::Result<Storage> {
    let capacity = usize::try_from(size.saturating_add(ALIGNMENT)).map_err(|_| io::ErrorKind::OutOfMemory)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(capacity)?;
    let start = (bytes.as_ptr() as usize).wrapping_neg() % ALIGNMENT as usize;
    bytes.resize(start, 0);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(Arc::new(Buffer { bytes, start }))
}

/// A vector is wherever the allocator put it, so its bytes are moved into line. Others stay where they are.
pub(crate) fn adopt(mut given: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Storage> {
    let misses_by = |bytes: &[u8]| (bytes.as_ptr() as usize).wrapping_neg() % ALIGNMENT as usize;
    let vector = (&mut given as &mut dyn Any).downcast_mut::<Vec<u8>>();
    let Some(mut bytes) = vector.filter(|bytes| misses_by(bytes) > 0).map(std::mem::take) else {
        return Ok(Arc::new(given));
    };
    bytes
        .try_reserve_exact(ALIGNMENT as usize)
        .map_err(|error| Error::new(None, ErrorKind::Io(error.into())))?;
    let (start, length) = (misses_by(&bytes), bytes.len());
    bytes.resize(start + length, 0);
    bytes.copy_within(..length, start);
    Ok(Arc::new(Buffer { bytes, start }))
}

fn open(path: &Path) -> io::Result<(File, u64)> {
    // Asked first, because opening a named pipe would wait for a writer.
    let found = path.metadata()?;
    if found.is_dir() {
        return Err(io::Error::other("it is a folder, which `packer build` can make into a pack"));
    }
    if !found.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok((file, size))
}

/// A pack in a vector, which the allocator need not have aligned.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    start: usize,
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}
