//! Every source format, and which one a file is in.

use super::importer::{Format, Importer};
use super::input::Input;
use super::{blob, id3, levels, mp3, ogg, png, wav};
use crate::config::SourceKind::{self, Font, Map, Sheet, Sound, Strings, Subset, Texture};
use crate::diagnostic::{Diagnostic, RESTORE, truncated};
use crate::source::sniff;

/// The importer if its feature is on, and otherwise one that says so.
macro_rules! with_feature {
    ($feature:literal, $importer:expr) => {{
        #[cfg(feature = $feature)]
        let importer = &$importer;
        #[cfg(not(feature = $feature))]
        let importer = &super::absent::Absent($feature);
        importer
    }};
}

macro_rules! bitmap {
    ($format:ident) => {
        with_feature!("pictures", super::bitmap::Bitmap(image::ImageFormat::$format))
    };
}

const fn row(
    name: &'static str,
    kind: SourceKind,
    extensions: &'static [&str],
    signatures: &'static [&[u8]],
    importer: &'static dyn Importer,
) -> Format {
    Format { name, kind, extensions, signatures, importer }
}

/// The first of each kind stands in where a file's extension promises nothing.
pub const FORMATS: &[Format] = &[
    png::PNG,
    row("JPEG", Texture, &["jpg", "jpeg"], &[b"\xff\xd8\xff"], with_feature!("pictures", super::jpeg::Jpeg)),
    row("WebP", Texture, &["webp"], &[b"RIFF????WEBP"], bitmap!(WebP)),
    row("TGA", Texture, &["tga"], &[], bitmap!(Tga)),
    row("BMP", Texture, &["bmp"], &[b"BM"], bitmap!(Bmp)),
    row("GIF", Texture, &["gif"], &[b"GIF87a", b"GIF89a"], bitmap!(Gif)),
    row("QOI", Texture, &["qoi"], &[b"qoif"], bitmap!(Qoi)),
    ogg::OGG,
    wav::WAV,
    row("FLAC", Sound, &["flac"], &[b"fLaC"], with_feature!("flac", super::flac::Flac)),
    mp3::MP3,
    row(
        "Aseprite",
        Sheet,
        &["aseprite", "ase"],
        &[b"????\xe0\xa5"],
        with_feature!("aseprite", super::aseprite::Aseprite),
    ),
    levels::NATIVE,
    levels::SOKOBAN,
    levels::EDITOR,
    row("map", Map, &["tmx", "tmj", "ldtk"], &[], with_feature!("maps", super::maps::Maps)),
    row("PO", Strings, &[], &[], with_feature!("text", super::strings::Po)),
    row("font", Font, &[], &[], with_feature!("text", super::font::Baked)),
    row("subset", Subset, &[], &[], with_feature!("text", super::font::Subset)),
    blob::BLOB,
];

/// It is not among the others, since its extension alone makes a file no source of strings.
const CSV: Format = row("CSV", Strings, &["csv", "tsv"], &[], with_feature!("text", super::strings::Csv));

pub fn by_extension(extension: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.extensions.contains(&extension))
}

/// Leaves the reader at the start of the format's own bytes.
pub(super) fn identify(input: &mut Input) -> Result<&'static Format, Diagnostic> {
    let (reader, settings) = (&mut input.reader, &input.source.settings);
    level_tools::source::refuse_lfs_pointer(reader.peek(sniff::HEAD)?)?;
    if settings.kind == CSV.kind && CSV.extensions.contains(&&*settings.extension) {
        return Ok(&CSV);
    }
    // Any picture can be cut into a sheet.
    let suits = |format: &&Format| {
        format.kind == settings.kind
            || (format.kind, settings.kind) == (SourceKind::Texture, SourceKind::Sheet)
                && settings.is_kind_given
    };
    let of_kind = || FORMATS.iter().filter(suits);
    let promised = by_extension(&settings.extension).filter(suits);
    let expected = promised.or(of_kind().next()).unwrap_or(&blob::BLOB);
    if of_kind().all(|format| format.signatures.is_empty()) {
        return Ok(expected);
    }
    // Taggers put these before any sound.
    while settings.kind == SourceKind::Sound
        && let Some(tag) = id3::skip(reader)?
    {
        input.tag.padding = input.tag.padding.or(tag.padding);
    }
    let head = reader.peek(sniff::HEAD)?;
    match promised.into_iter().chain(FORMATS).find(|format| format.recognises(head)) {
        Some(found) if suits(&found) => Ok(found),
        // An Aseprite file that is named as a picture is a sheet, as an animated GIF is.
        Some(found) if found.kind == SourceKind::Sheet && settings.takes_own_frames() => Ok(found),
        Some(_) => Err(mismatch(expected, head)),
        None if expected.signatures.is_empty() && head.iter().any(|&byte| byte != 0) => Ok(expected),
        None => {
            let otherwise = mismatch(expected, head);
            if expected.importer.find_start(reader)? { Ok(expected) } else { Err(otherwise) }
        }
    }
}

/// The error for a file that should be in this format, and starts with `head` instead.
fn mismatch(expected: &Format, head: &[u8]) -> Diagnostic {
    let usual = match expected.kind {
        SourceKind::Sound => "Ogg Vorbis or WAV",
        SourceKind::Texture => "PNG",
        _ => expected.name,
    };
    let export = format!("export it again as {usual}");
    let is_not = |found: &str| Diagnostic::error(format!("this file is {found}, not {}", expected.name));
    if head.is_empty() {
        Diagnostic::error("the file is empty").with_help(export)
    } else if let Some(found) = FORMATS.iter().find(|format| format.recognises(head)) {
        is_not(found.name).with_help(format!("rename it to end with `.{}`", found.extensions[0]))
    } else if let Some(found) = sniff::foreign_format(head) {
        is_not(&found).with_help(export)
    } else if expected.is_cut_short(head) {
        truncated("its header")
    } else if head.iter().all(|&byte| byte == 0) {
        Diagnostic::error("the file starts with nothing but zeros, as after a crash").with_help(RESTORE)
    } else {
        Diagnostic::error(format!(
            "this is not {} {} file, or its start is damaged",
            if expected.name.starts_with(['A', 'O', 'M']) { "an" } else { "a" },
            expected.name
        ))
        .with_help(export)
    }
}
