/// What a payload's bytes are, which decides the filters that are tried before it is compressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Bytes,
    Pixels,
    Samples { channels: u16 },
}
