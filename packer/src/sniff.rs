//! Says what a file really is, when it isn't what its name says.

use crate::Diagnostic;

/// Enough of a file's start to tell its type.
pub const HEAD: usize = 512;

/// A format that sources can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Media {
    Png,
    Jpeg,
    Ogg,
    Wav,
}

impl Media {
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "png" => Some(Self::Png),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "ogg" | "oga" => Some(Self::Ogg),
            "wav" => Some(Self::Wav),
            _ => None,
        }
    }

    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]
            | [b'R', b'F', b'6', b'4', ..] => Some(Self::Wav),
            _ => None,
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    fn name_extension_and_magic(self) -> (&'static str, &'static str, &'static [u8]) {
        match self {
            Self::Png => ("PNG", "png", b"\x89PNG"),
            Self::Jpeg => ("JPEG", "jpg", b"\xff\xd8\xff"),
            Self::Ogg => ("Ogg", "ogg", b"OggS"),
            Self::Wav => ("WAV", "wav", b"RIFF"),
        }
    }

    /// The error for a file that should be in this format, and starts with `head` instead.
    pub fn mismatch(self, head: &[u8]) -> Diagnostic {
        let (expected, _, magic) = self.name_extension_and_magic();
        let export =
            format!("export it again as {}", if self.is_picture() { "PNG" } else { "Ogg Vorbis or WAV" });
        let is_not = |found: &str| Diagnostic::error(format!("this file is {found}, not {expected}"));
        if head.is_empty() {
            Diagnostic::error("the file is empty").with_help(export)
        } else if let Some((found, extension, _)) = Self::of(head).map(Self::name_extension_and_magic) {
            is_not(found).with_help(format!("rename it to end with `.{extension}`"))
        } else if let Some(found) = foreign_format(head) {
            is_not(&found).with_help(export)
        } else if head.len() < 12 && head.iter().zip(magic).all(|(a, b)| a == b) {
            truncated("its header")
        } else if head.iter().all(|&byte| byte == 0) {
            Diagnostic::error("the file starts with nothing but zeros, as after a crash").with_help(RESTORE)
        } else {
            Diagnostic::error(format!("this is not a {expected} file, or its start is damaged"))
                .with_help(export)
        }
    }
}

pub const RESTORE: &str = "restore it from version control, or export it again";

fn foreign_format(head: &[u8]) -> Option<String> {
    // An MPEG audio frame: eleven set bits, then a layer other than zero.
    if matches!(head, [0xff, second, ..] if second & 0xe0 == 0xe0 && second & 0x06 != 0 && *second < 0xfe) {
        return Some("MP3".to_owned());
    }
    if head.starts_with(b"RIFX") {
        return Some("big-endian RIFX".to_owned());
    }
    Some(match infer::get(head)?.extension() {
        "webp" => "WebP".to_owned(),
        extension => extension.to_uppercase(),
    })
}

pub fn refuse_lfs_pointer(head: &[u8]) -> Result<(), Diagnostic> {
    if head.starts_with(b"version https://git-lfs.") {
        let error = Diagnostic::error("this is a Git LFS pointer, not the file itself");
        return Err(error.with_help("install Git LFS and run `git lfs pull`"));
    }
    Ok(())
}

/// `part` completes "it ends inside …".
pub fn truncated(part: &str) -> Diagnostic {
    Diagnostic::error(format!("the file is truncated: it ends inside {part}")).with_help(RESTORE)
}

pub fn damaged(how: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the file is damaged: {how}")).with_help(RESTORE)
}
