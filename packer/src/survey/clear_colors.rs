//! Tiled's "transparent colour" is made clear in the texture itself, so that a game needs no code for it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use pack_runtime::Pack;

use crate::diagnostic::Diagnostic;
use crate::import::{Imported, Source, Target};

/// Gives pictures the colours that maps name for them, here or in a mounted pack, and warns where maps disagree.
pub fn apply<'a>(
    maps: impl Iterator<Item = &'a Imported>,
    mounted: &'a Pack,
    sources: &mut [Source],
) -> Vec<Diagnostic> {
    let (mut colors, mut seen) = (BTreeMap::<&str, BTreeSet<Option<[u8; 3]>>>::new(), HashSet::new());
    for map in maps {
        let linked = map.linked.iter().filter(|it| seen.insert(it.key)).flat_map(|it| &it.references);
        for reference in map.references.iter().chain(linked) {
            if let Target::Picture { name, clear } = &reference.target {
                colors.entry(name).or_default().insert(*clear);
            }
        }
    }
    let mut seen_tiles = HashSet::new();
    for map in mounted.maps() {
        let unseen = map.tilesets().filter(|set| set.shared_key().is_none_or(|key| seen_tiles.insert(key)));
        let tiles =
            unseen.flat_map(|set| set.described_tiles()).map(|tile| (tile.texture_name(), tile.picture()));
        let tilesets = map.tilesets().map(|set| (set.texture_name(), set.record().picture));
        let layers = map.layers().map(|layer| (layer.texture_name(), layer.record().picture));
        for (name, color) in
            tiles.chain(tilesets).chain(layers).filter_map(|(name, it)| name.zip(it.color_key()))
        {
            colors.entry(name).or_default().insert(Some(color));
        }
    }
    colors.retain(|_, colors| colors.iter().any(Option::is_some));
    let mut warnings = Vec::new();
    for source in sources.iter_mut().filter(|_| !colors.is_empty()) {
        let Some(own) = colors.get(&*source.name).or_else(|| colors.get(&*format!("{}#0", source.name)))
        else {
            continue;
        };
        if crate::config::SourceKind::Blob != source.settings.kind {
            source.settings.picture.clear_colors = own.iter().copied().flatten().collect();
        }
        if own.len() > 1 {
            let warning = Diagnostic::warning(
                "maps disagree on its transparent colour, and each that they name is cleared",
            );
            let help =
                "give every tileset and layer that uses it the same, or give one a copy of the picture";
            warnings.push(warning.with_help(help).in_file(&source.path));
        }
    }
    warnings
}
