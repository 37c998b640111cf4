//! Packs as bytes: opening them, forging them past their checksums, and reading all that they offer.

use std::hint::black_box;
use std::time::Duration;

use pack_runtime::format::{Header, KINDS};
use pack_runtime::{Changes, IdCheck, Level, Map, Pack, Rect, Result};
use zerocopy::{FromBytes, IntoBytes};

/// Bytes at an address that is a multiple of 16.
pub struct Aligned(Vec<u8>, usize);

impl Aligned {
    pub fn new(bytes: &[u8]) -> Self {
        let mut buffer = Vec::with_capacity(bytes.len() + 16);
        let start = (buffer.as_ptr() as usize).wrapping_neg() % 16;
        buffer.resize(start, 0);
        buffer.extend(bytes);
        Self(buffer, start)
    }
}

impl AsRef<[u8]> for Aligned {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1..]
    }
}

pub fn open(bytes: &[u8]) -> Result<Pack> {
    Pack::from_bytes(Aligned::new(bytes))
}

/// Edits the header, then makes its CRC and the table's right again.
pub fn reseal(bytes: &mut [u8], edit: impl FnOnce(&mut Header)) {
    let Ok((mut header, rest)) = Header::read_from_prefix(bytes) else { return };
    edit(&mut header);
    header.table_crc =
        crc32fast::hash(rest.get(..header.table_size.get() as usize).unwrap_or_default()).into();
    header.header_crc = header.computed_crc().into();
    header.write_to_prefix(bytes).unwrap();
}

/// Makes each asset's CRC right again, given the pack that these bytes open as.
pub fn reseal_assets(bytes: &mut [u8], pack: &Pack) {
    for asset in KINDS.into_iter().flat_map(|kind| pack.entries(kind)).take(100) {
        let (mut entry, old) = (*asset.entry(), asset.entry().as_bytes());
        let found = bytes.windows(old.len()).position(|window| window == old);
        let stored = pack_runtime::format::slice(bytes, asset.offset(), asset.stored_size());
        if let (Some(at), Some(stored)) = (found, stored) {
            entry.crc = crc32fast::hash(stored).into();
            entry.write_to_prefix(&mut bytes[at..]).unwrap();
        }
    }
    reseal(bytes, |_| {});
}

pub fn position(bytes: &[u8], needle: &[u8]) -> usize {
    bytes.windows(needle.len()).position(|window| window == needle).unwrap()
}

/// Calls every reading function, whatever it returns. Only a panic or a hang matters.
pub fn read_everything(pack: &Pack) {
    const SMALL: usize = 1 << 20;
    let _ =
        black_box((pack.verify(), pack.check_ids(&IdCheck::new([1; 4], 0)), Changes::between(pack, pack)));
    assert_eq!(pack.textures().len(), pack.textures().rev().count());
    assert_eq!(pack.levels().len(), pack.levels_in_play_order().count());
    for asset in pack.assets().take(100) {
        let _ = black_box((asset.verify(), pack.find_asset(asset.name()), asset.source_key()));
    }
    for texture in pack.textures().take(100) {
        let page_is_small = texture
            .region()
            .is_none_or(|at| pack.page(at.page).is_ok_and(|it| it.width() * it.height() < SMALL as u32));
        if page_is_small && texture.unpacked_len().is_ok_and(|len| len < SMALL) {
            assert_eq!(texture.pixels().ok(), texture.unpack().ok().as_deref());
        }
    }
    for texture in pack.textures().take(100) {
        let _ = black_box((texture.format(), texture.mip_count(), texture.mips_len()));
        let small = texture
            .mips_len()
            .is_ok_and(|len| len < SMALL)
            .then(|| texture.mips().ok())
            .flatten()
            .into_iter()
            .flatten();
        black_box(small.map(|mip| mip.decode().is_ok()).max());
        black_box((texture.quad(), texture.stretched(5.0, 50.0).count()));
    }
    for sheet in pack.sheets().take(10) {
        let _ =
            black_box((pack.sheet(sheet.index()), sheet.frame_at(Duration::MAX).texture(), sheet.frame(1)));
        for animation in sheet.animations().take(20) {
            let frames =
                [0, 150, 1000, u64::MAX].map(|ms| animation.frame_at(Duration::from_millis(ms)).number());
            black_box((frames, animation.duration(), animation.name(), animation.frames().next()));
        }
        black_box(
            sheet.slices().take(20).map(|slice| (slice.name(), slice.at(1), slice.keys().next())).last(),
        );
    }
    for font in pack.fonts().take(10) {
        let quads = font.layout("AV é\n猫\tx y", 20.0, pack_runtime::Align::Right).count();
        let _ = black_box((pack.font(font.index()), quads, font.kerning('A').next(), font.glyphs().next()));
    }
    for tag in pack.languages().into_iter().take(10) {
        let _ =
            black_box(pack.language(tag).map(|language| (language.get("a"), language.plural("%d coin", 3))));
    }
    for blob in pack.blobs().take(100) {
        let _ =
            black_box(blob.unpacked_len().map(|len| (len < SMALL).then(|| (blob.bytes(), blob.unpack()))));
    }
    for sound in
        pack.sounds().take(10).filter(|it| it.frames().saturating_mul(it.channels().into()) < SMALL as u64)
    {
        let _ = black_box((sound.samples(), sound.loop_range()));
        let Ok(mut stream) = sound.stream() else { continue };
        stream.set_looping(true);
        for frame in [0, sound.frames() / 2, sound.frames()] {
            let _ = black_box((stream.seek(frame), stream.read(&mut [0; 1024])));
        }
    }
    for level in pack.levels().take(20) {
        let _ = black_box((pack.level(level.index()), pack.find_level_by_id(level.id())));
        read_level(level);
    }
    for map in pack.maps().take(10) {
        let _ = black_box((pack.map(map.index()), pack.find_map_by_id(map.id())));
        read_map(map);
    }
}

pub fn read_map(map: Map) {
    let (view, time) = (Rect { x: -20.0, y: -20.0, width: 300.0, height: 200.0 }, Duration::from_millis(350));
    black_box((map.bounds(), map.world_place(), map.grid().cell_at(5.0, 7.0), map.former_ids().next()));
    black_box(map.neighbours().take(9).map(|it| (it.map().is_ok(), it.side())).last());
    for property in map.properties().take(20) {
        black_box((format!("{property:?}"), property.type_name()));
    }
    for tile in map.tilesets().take(9).flat_map(|set| set.described_tiles().take(20)) {
        let _ = black_box((tile.sprite(), tile.animation().next(), tile.shapes().next(), tile.property("a")));
    }
    for layer in map.layers().take(20) {
        black_box((
            layer.sprites(view, time).take(500).last(),
            layer.value(1, 1),
            layer.value_kinds().next(),
        ));
        black_box((layer.tile(1, 1).map(|tile| tile.to_map([1.0, 2.0])), layer.tiles().nth(500)));
        for object in layer.objects().take(20) {
            black_box((
                object.bounds(),
                object.points().next(),
                object.text(),
                object.entity().property("a"),
            ));
        }
    }
}

fn read_level(level: Level) {
    black_box((
        level.title(),
        level.author(),
        level.rules(),
        level.par(),
        level.solution(),
        level.find_entity("a"),
    ));
    black_box((level.former_ids().count(), level.tile_names().last(), level.tile(0, 0)));
    black_box(level.tile(level.width().saturating_sub(1), level.height().saturating_sub(1)));
    black_box(level.ropes().take(100).map(|rope| rope.points().last()).last());
    for property in level.entities().take(100).flat_map(|entity| entity.properties().take(20)) {
        black_box((
            property.name(),
            property.type_name(),
            property.value().as_list().map(|list| list.iter().next()),
        ));
    }
}
