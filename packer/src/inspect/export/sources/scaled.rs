//! The pictures that a map's editor saw at another size than the pack has them.

use pack_runtime::format::map::PictureRecord;
use pack_runtime::{Map, Pack};

/// The names of their source files.
pub fn files_of<'a>(map: Map<'a>, pack: &'a Pack) -> Vec<&'a str> {
    let mut pictures: Vec<(Option<&str>, PictureRecord)> = Vec::new();
    for set in map.tilesets() {
        pictures.push((set.texture_name(), set.record().picture));
        pictures.extend(set.described_tiles().map(|tile| (tile.texture_name(), tile.picture())));
    }
    pictures.extend(map.layers().map(|layer| (layer.texture_name(), layer.record().picture)));
    pictures
        .extend(map.objects().filter_map(|object| Some((object.picture_name(), object.picture()?.picture))));
    let if_scaled = |(name, picture): (Option<&str>, PictureRecord)| {
        let (texture, size) = (pack.texture(name?).ok()?, picture.size.map(|side| side.get()));
        (size != [0, 0] && size != [texture.width(), texture.height()]).then(|| texture.asset().file())
    };
    pictures.into_iter().filter_map(if_scaled).collect()
}
