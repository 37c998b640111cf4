//! Says what a file really is, when no importer knows it.

/// Enough of a file's start to tell its type.
pub const HEAD: usize = 512;

pub fn foreign_format(head: &[u8]) -> Option<String> {
    // An MPEG audio frame: eleven set bits, then a layer other than zero.
    if matches!(head, [0xff, second, ..] if second & 0xe0 == 0xe0 && second & 0x06 != 0 && *second < 0xfe) {
        return Some("MP1 or MP2".to_owned());
    }
    if head.starts_with(b"ASEF") {
        return Some("an Adobe colour swatch".to_owned());
    }
    if head.starts_with(b"RIFX") {
        return Some("big-endian RIFX".to_owned());
    }
    Some(infer::get(head)?.extension().to_uppercase())
}
