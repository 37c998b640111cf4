//! What a pack says of itself.

use std::borrow::Cow;
use std::path::Path;

use crate::Pack;
use crate::format::{is_pack_name, tag};

impl Pack {
    /// What saves know it by when it is laid over a game: the `name` in its `pack.toml`, or else its file's name
    /// without the extension. With neither, it is a hash that changes whenever the pack does.
    pub fn name(&self) -> Cow<'_, str> {
        let by_file = || Some(self.path().and_then(Path::file_stem)?.to_string_lossy());
        let by_hash = || format!("{:032x}", self.base.header.pack_id.get()).into();
        self.stored_name().map(Cow::from).or_else(by_file).unwrap_or_else(by_hash)
    }

    /// The `name` in its `pack.toml`.
    #[doc(hidden)]
    pub fn stored_name(&self) -> Option<&str> {
        Some(str::from_utf8(self.own_section(tag::PACK_NAME)).ok()?.trim()).filter(|name| is_pack_name(name))
    }

    /// A section that speaks for the whole pack. An overlay has one only if it differs from its base's.
    #[doc(hidden)]
    pub fn own_section(&self, tag: [u8; 4]) -> &[u8] {
        let sections = self.layers().map(|layer| (layer, layer.range(tag)));
        let Some((layer, range)) = sections.filter(|(_, range)| !range.is_empty()).last() else { return &[] };
        let is_sound = range.end as u64 <= layer.table_end() || layer.has_sound_names();
        if is_sound { layer.get(&range) } else { &[] }
    }
}
