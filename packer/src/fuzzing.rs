//! The fuzz targets' way into importers, which the API reaches only through files.

use crate::config::{Codec, Settings, SourceKind};
use crate::import::{self, Form, Input, Product, Scratch, Source};
use crate::source::SourceReader;

/// Any format of sound, in each way that it can be stored.
pub fn sound(bytes: &[u8]) {
    for (codec, stream) in [(Codec::default(), false), (Codec::Lewton, false), (Codec::Lewton, true)] {
        let mut settings = Settings { kind: SourceKind::Sound, ..Settings::default() };
        (settings.sound.codec, settings.sound.stream) = (codec, stream);
        both_passes(bytes, settings);
    }
}

/// Any format of picture. TGA has no signature, so it is tried by its extension.
pub fn picture(bytes: &[u8]) {
    for extension in ["", "tga"] {
        both_passes(
            bytes,
            Settings { kind: SourceKind::Texture, extension: extension.to_owned(), ..Settings::default() },
        );
    }
}

/// An Aseprite file.
pub fn sheet(bytes: &[u8]) {
    both_passes(
        bytes,
        Settings { kind: SourceKind::Sheet, extension: "ase".to_owned(), ..Settings::default() },
    );
}

/// A PO, CSV or BMFont file.
pub fn text(bytes: &[u8]) {
    for extension in ["po", "csv"] {
        both_passes(
            bytes,
            Settings { kind: SourceKind::Strings, extension: extension.to_owned(), ..Settings::default() },
        );
    }
    let _ = import::font::parse_bmfont("a.fnt".as_ref(), bytes);
}

/// A file of Tiled's or LDtk's that links to no other. Calls `read` with each map.
pub fn maps(bytes: &[u8], read: fn(pack_runtime::Map)) {
    let settings = Settings { kind: SourceKind::Map, ..Settings::default() };
    let (source, mut scratch) = (Source::new("a".to_owned(), "a".into(), settings), Scratch::default());
    let imported = import::inspect_input(Input::new(
        &source,
        SourceReader::new(bytes, bytes.len() as u64),
        &mut scratch,
        None,
    ));
    imported.iter().flat_map(|it| &it.products).filter_map(|it| it.form.map()).for_each(read);
}

/// Panics if the second pass gives other than the first promised.
fn both_passes(bytes: &[u8], settings: Settings) {
    const SMALL: u64 = 1 << 20;
    let (source, mut scratch) = (Source::new("de".to_owned(), "de".into(), settings), Scratch::default());
    let reader = || SourceReader::new(bytes, bytes.len() as u64);
    let Ok(imported) = import::inspect_input(Input::new(&source, reader(), &mut scratch, None)) else {
        return;
    };
    let is_written = |product: &&Product| !matches!(product.form, Form::Ready(_)) && product.size() < SMALL;
    for product in imported.products.iter().take(8).filter(is_written) {
        let mut payload = Vec::new();
        if import::write_input(Input::new(&source, reader(), &mut scratch, None), product, &mut payload)
            .is_ok()
        {
            // A FLAC file states its own length, which the writer holds it to.
            assert!(payload.len() as u64 == product.size() || bytes.windows(4).any(|it| it == b"fLaC"));
        }
    }
}
