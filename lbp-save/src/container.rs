//! The frame around every save: a checksummed head that can be read alone, then the body.

use std::time::{Duration, SystemTime};

use crate::wire::{Input, put_run, put_varint};
use crate::{Error, ErrorKind, Result};

/// The high byte and the line ends show up a transfer that took the file for text.
const MAGIC: [u8; 8] = *b"\x89LBP\r\n\x1a\n";
const CONTAINER_VERSION: u32 = 1;

pub(crate) const MAX_FILE_BYTES: usize = 1 << 30;
const MAX_HEAD_BYTES: usize = 1 << 20;

/// Magic, container version and head length: the same in every container version.
pub(crate) const PREFIX_BYTES: usize = 16;
const HEAD_LENGTH_AT: usize = 12;
/// The generation, then the time of saving.
const STAMP_AT: usize = 20;
/// The body's length, then its checksum.
const BODY_FIELDS_AT: usize = 36;

const SUMMARY_SECTION: u64 = 1;

/// What a save says of itself. [`verify`](crate::verify) and
/// [`Slots::list`](crate::Slots::list) give one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The version of the file format.
    pub container_version: u32,
    /// The id of the game that wrote it.
    pub game_id: String,
    /// The game's data version at the time.
    pub data_version: u32,
    /// How many times its slot has been saved. 0 outside a slot.
    pub generation: u64,
    /// When it was saved, to the second, by the player's clock. `None` outside a slot, or if its
    /// storage has no clock.
    pub saved_at: Option<SystemTime>,
}

impl Header {
    pub(crate) fn new(game_id: &str, data_version: u32) -> Self {
        Self {
            container_version: CONTAINER_VERSION,
            game_id: game_id.to_owned(),
            data_version,
            generation: 0,
            saved_at: None,
        }
    }

    pub(crate) fn unix_seconds(&self) -> Option<u64> {
        unix_seconds(self.saved_at?)
    }
}

pub(crate) fn write(
    header: &Header,
    summary: Option<&[u8]>,
    write_body: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut out = Vec::from(MAGIC);
    out.extend(header.container_version.to_le_bytes());
    out.extend([0; 4]);
    out.extend(header.data_version.to_le_bytes());
    out.extend(header.generation.to_le_bytes());
    out.extend(header.unix_seconds().unwrap_or(0).to_le_bytes());
    out.extend([0; 12]);
    put_run(&mut out, header.game_id.as_bytes());
    if let Some(summary) = summary {
        put_varint(&mut out, SUMMARY_SECTION);
        put_run(&mut out, summary);
    }
    out.extend([0; 4]);
    let head_length = out.len();
    if head_length > MAX_HEAD_BYTES {
        let message = "the summary is over the limit of 1 MiB; keep only what a menu shows in it";
        return Err(Error::new(ErrorKind::Limit, message));
    }
    write_body(&mut out)?;
    check_size(out.len())?;

    let (head, body) = out.split_at_mut(head_length);
    head[HEAD_LENGTH_AT..][..4].copy_from_slice(&(head_length as u32).to_le_bytes());
    head[BODY_FIELDS_AT..][..8].copy_from_slice(&(body.len() as u64).to_le_bytes());
    head[BODY_FIELDS_AT + 8..][..4].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    seal(head);
    Ok(out)
}

/// Gives a save from [`write`] its place in a slot's history, which is known only when it is stored.
pub(crate) fn stamp(save: &mut [u8], generation: u64, time: Option<SystemTime>) -> Result<()> {
    let length = head_length(save)?;
    let head = &mut save[..length];
    head[STAMP_AT..][..8].copy_from_slice(&generation.to_le_bytes());
    head[STAMP_AT + 8..][..8].copy_from_slice(&time.and_then(unix_seconds).unwrap_or(0).to_le_bytes());
    seal(head);
    Ok(())
}

fn seal(head: &mut [u8]) {
    let (checked, checksum) = head.split_at_mut(head.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(checked).to_le_bytes());
}

fn unix_seconds(time: SystemTime) -> Option<u64> {
    Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
}

pub(crate) fn check_size(length: usize) -> Result<()> {
    if length > MAX_FILE_BYTES {
        let message = "over the limit of 1 GiB for a save; keep bulk data in files of its own";
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

/// How many bytes [`Head::read`] needs, given the first [`PREFIX_BYTES`].
pub(crate) fn head_length(bytes: &[u8]) -> Result<usize> {
    if bytes.is_empty() {
        return Err(Error::corrupt("it is empty"));
    }
    if !bytes.iter().zip(MAGIC).all(|(&byte, expected)| byte == expected) {
        let zeroed = bytes.iter().take(PREFIX_BYTES).all(|&byte| byte == 0);
        return Err(Error::corrupt(if zeroed {
            "it starts with zeros, as after a power cut"
        } else {
            "it does not start as a save does"
        }));
    }
    let field = bytes.get(HEAD_LENGTH_AT..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
    let length = u32::from_le_bytes(*field) as usize;
    if !(PREFIX_BYTES + 4..=MAX_HEAD_BYTES).contains(&length) {
        return Err(Error::corrupt("its header has an impossible length"));
    }
    Ok(length)
}

pub(crate) struct Head<'a> {
    pub header: Header,
    pub summary: Option<&'a [u8]>,
    body_length: u64,
    body_checksum: u32,
    /// Whatever follows the head, unchecked.
    rest: &'a [u8],
}

impl<'a> Head<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let (head, rest) = bytes.split_at_checked(head_length(bytes)?).ok_or_else(cut_short)?;
        let (checked, checksum) = head.split_last_chunk().ok_or_else(cut_short)?;
        // The checksum comes first, so that a flipped bit in a version is not taken for news.
        if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(Error::corrupt("its header fails its checksum"));
        }
        let mut input = Input::new(checked);
        input.take(MAGIC.len())?;
        let container_version = u32::from_le_bytes(input.array()?);
        check_container_version(container_version)?;
        input.take(4)?;
        let data_version = u32::from_le_bytes(input.array()?);
        let generation = u64::from_le_bytes(input.array()?);
        let saved_at = match u64::from_le_bytes(input.array()?) {
            0 => None,
            seconds => SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)),
        };
        let body_length = u64::from_le_bytes(input.array()?);
        let body_checksum = u32::from_le_bytes(input.array()?);
        let game_id = input.text()?.to_owned();
        let mut summary = None;
        while !input.rest().is_empty() {
            let (section, content) = (input.varint()?, input.run()?);
            if section == SUMMARY_SECTION {
                summary = Some(content.rest());
            }
        }
        let header = Header { container_version, game_id, data_version, generation, saved_at };
        Ok(Self { header, summary, body_length, body_checksum, rest })
    }

    /// Needs the head to have been read from the whole file.
    pub fn body(&self) -> Result<&'a [u8]> {
        check_size(self.rest.len())?;
        let length = self.rest.len() as u64;
        if length < self.body_length {
            Err(cut_short())
        } else if length > self.body_length {
            Err(Error::corrupt("it has stray bytes at its end"))
        } else if crc32fast::hash(self.rest) != self.body_checksum {
            Err(Error::corrupt("its content fails its checksum"))
        } else {
            Ok(self.rest)
        }
    }
}

fn check_container_version(version: u32) -> Result<()> {
    match version {
        0 => Err(Error::corrupt("it claims format version 0")),
        CONTAINER_VERSION => Ok(()),
        _ => Err(Error::new(
            ErrorKind::TooNew,
            format_args!(
                "the save has format version {version}, and this program reads up to \
                 {CONTAINER_VERSION}; update the program"
            ),
        )),
    }
}

fn cut_short() -> Error {
    Error::corrupt("it is cut short")
}
