//! Writes a large pack past the page cache, on a thread of its own. Filling that cache costs the kernel as much as a
//! good part of the decoding, and takes it from the decoders.

use std::fs::File;
use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::positioned::write_all_at;

/// A smaller pack gains nothing, and is better left in the cache for the game.
const LEAST_PACK: u64 = 256 << 20;
/// A direct write's address, offset and length are multiples of this.
const PAGE: usize = 4096;
const BUFFERS: usize = 12;

pub struct Direct {
    pieces: Sender<Piece>,
    spare: Mutex<Receiver<Vec<u8>>>,
}

struct Piece {
    /// From `start` on, it lies within its pages of memory as it will in the file's.
    buffer: Vec<u8>,
    start: usize,
    offset: u64,
}

impl Direct {
    /// `work` gets `None` where it is to write the file itself, and must not otherwise, since direct writes and cached
    /// ones may not run at the same time. The second result says why a write failed.
    pub fn during<T>(file: &File, size: u64, work: impl FnOnce(Option<&Self>) -> T) -> (T, io::Result<()>) {
        let Some(uncached) = (size >= LEAST_PACK).then(|| open_uncached(file, size)).flatten() else {
            return (work(None), Ok(()));
        };
        let ((pieces, to_write), (written, spare)) = (channel::<Piece>(), channel());
        (0..BUFFERS).for_each(|_| drop(written.send(Vec::new())));
        let write_each = move || {
            to_write
                .iter()
                .try_for_each(|piece| piece.write(file, &uncached).map(|it| drop(written.send(it))))
        };
        std::thread::scope(|scope| {
            let Ok(thread) = std::thread::Builder::new().spawn_scoped(scope, write_each) else {
                return (work(None), Ok(()));
            };
            let done = work(Some(&Self { pieces, spare: Mutex::new(spare) }));
            (done, thread.join().unwrap_or_else(|_| Err(thread_ended())))
        })
    }

    /// Waits only for a free buffer.
    pub fn write(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let mut buffer =
            self.spare.lock().ok().and_then(|spare| spare.recv().ok()).ok_or_else(thread_ended)?;
        buffer.clear();
        buffer.reserve_exact(bytes.len() + PAGE);
        let start = (offset as usize).wrapping_sub(buffer.as_ptr().addr()) % PAGE;
        buffer.resize(start, 0);
        buffer.extend_from_slice(bytes);
        self.pieces.send(Piece { buffer, start, offset }).map_err(|_| thread_ended())
    }
}

impl Piece {
    /// Its whole pages go past the cache, and its two ends through it. Gives the buffer back.
    fn write(self, file: &File, uncached: &File) -> io::Result<Vec<u8>> {
        let bytes = &self.buffer[self.start..];
        let (head, rest) = bytes.split_at(((self.offset as usize).wrapping_neg() % PAGE).min(bytes.len()));
        let (pages, tail) = rest.split_at(rest.len() / PAGE * PAGE);
        let pages_offset = self.offset + head.len() as u64;
        match write_all_at(uncached, pages, pages_offset) {
            // The disk's blocks are larger than a page.
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                write_all_at(file, pages, pages_offset)?
            }
            written => written?,
        }
        write_all_at(file, head, self.offset)?;
        write_all_at(file, tail, pages_offset + pages.len() as u64)?;
        Ok(self.buffer)
    }
}

fn thread_ended() -> io::Error {
    io::Error::other("an earlier write failed")
}

/// The blocks are allocated first, or each write would wait for its own.
#[cfg(target_os = "linux")]
fn open_uncached(file: &File, size: u64) -> Option<File> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{FallocateFlags, Mode, OFlags, fallocate, open};

    let flags = OFlags::WRONLY | OFlags::DIRECT | OFlags::CLOEXEC;
    let uncached = open(format!("/proc/self/fd/{}", file.as_raw_fd()), flags, Mode::empty()).ok()?;
    fallocate(file, FallocateFlags::empty(), 0, size).ok().map(|()| uncached.into())
}

#[cfg(not(target_os = "linux"))]
fn open_uncached(_: &File, _: u64) -> Option<File> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::write::positioned::read_at;

    #[test]
    fn pieces_of_any_length_land_in_their_places_in_any_order() {
        let file = tempfile::tempfile().unwrap();
        let bytes = Vec::from_iter((0..300_000_u32).map(|at| (at % 251) as u8));
        let cuts = [0, 1, 4095, 4096, 8192, 8200, 20_000, 24_576, 299_999, 300_000];
        let (outcome, written) = Direct::during(&file, LEAST_PACK, |direct| {
            cuts.windows(2).rev().try_for_each(|cut| match direct {
                Some(direct) => direct.write(&bytes[cut[0]..cut[1]], cut[0] as u64),
                None => write_all_at(&file, &bytes[cut[0]..cut[1]], cut[0] as u64),
            })
        });
        outcome.and(written).unwrap();
        let mut found = vec![0; bytes.len()];
        assert_eq!(read_at(&file, &mut found, 0).unwrap(), bytes.len());
        assert!(found == bytes);
    }
}
