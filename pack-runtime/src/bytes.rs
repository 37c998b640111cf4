use std::fmt;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use zerocopy::IntoBytes;

use crate::storage::Storage;
use crate::{Asset, Blob, Encoding, Kind, Result, Sound, Texture, texture};

/// An asset's bytes as a file of their own, for a library that wants a reader or must own what it is given.
///
/// It keeps its pack's bytes alive, and can go to another thread. A clone copies nothing, and has its own position.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let file = pack.blob("text/credits.txt")?.open()?;
/// let text = std::io::read_to_string(file)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Bytes(Cursor<Part>);

#[derive(Clone)]
struct Part(Storage, Range<usize>);

impl Bytes {
    pub(crate) fn owning(bytes: Vec<u8>) -> Self {
        let whole = 0..bytes.len();
        Self(Cursor::new(Part(Arc::new(bytes), whole)))
    }

    /// All of them, wherever the position is.
    pub fn as_slice(&self) -> &[u8] {
        self.0.get_ref().as_ref()
    }
}

impl Asset<'_> {
    /// A handle to a blob's bytes, a picture's pixels, a sound's samples, or a streamed sound as an Ogg file.
    /// What is stored ready for use is not copied.
    pub fn open(&self) -> Result<Bytes> {
        let lend = |bytes: &[u8]| {
            let start = self.offset() as usize;
            Bytes(Cursor::new(Part(Arc::clone(&self.layer.storage), start..start + bytes.len())))
        };
        match (self.encoding(), self.kind()) {
            (_, Kind::Texture | Kind::Page) if texture::is_plain(self) => {
                texture::borrow_pixels(self).map(lend)
            }
            (_, Kind::Texture | Kind::Page) => Texture::new(*self).unpack().map(Bytes::owning),
            (Encoding::Raw, _) => self.stored_bytes().map(lend),
            (Encoding::Unknown, _) => Err(self.unknown_encoding()),
            (Encoding::Compressed, Kind::Sound) => {
                Sound::new(*self).unpack().map(|samples| Bytes::owning(samples.as_bytes().to_vec()))
            }
            (_, Kind::Sound) => Sound::new(*self).to_ogg(),
            _ => Blob::new(*self).unpack().map(Bytes::owning),
        }
    }
}

impl Blob<'_> {
    /// An owned handle to the bytes, with `Read` and `Seek`. They are copied only if they are compressed.
    pub fn open(&self) -> Result<Bytes> {
        self.asset().open()
    }
}

impl AsRef<[u8]> for Part {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref().get(self.1.clone()).unwrap_or_default()
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.as_slice()
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl BufRead for Bytes {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes, at {}", self.as_slice().len(), self.0.position())
    }
}
