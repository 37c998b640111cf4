use std::collections::HashMap;

use bevy::asset::{LoadContext, UntypedAssetId, VisitAssetDependencies};
use bevy::prelude::*;
use pack_runtime::{MapId, Pack, TextureId};

use crate::parts::FromPack;
use crate::picture::load_holder;

/// A Tiled map such as `maps/cave.tmx`, or an LDtk level such as `game.ldtk#Hall`. The images that it draws from load
/// with it.
#[derive(TypePath, Clone, Debug)]
pub struct Map {
    pack: Pack,
    index: MapId,
    images: HashMap<TextureId, Handle<Image>>,
}

impl Map {
    /// Its layers, objects and properties, read in place.
    pub fn get(&self) -> pack_runtime::Map<'_> {
        self.pack.map(self.index).expect("loading fetched it from this same pack")
    }

    /// What to spawn for one of the sprites that its layers give. The map's `x`, `y` is Bevy's `x`, `-y`.
    pub fn sprite(&self, sprite: &pack_runtime::map::Sprite, z: f32) -> (Sprite, Transform) {
        let (quad, [red, green, blue, alpha]) = (sprite.quad, sprite.color);
        let [source, target] =
            [quad.source, quad.target].map(|it| Rect::new(it.x, it.y, it.x + it.width, it.y + it.height));
        let shown = Sprite {
            image: self.images.get(&sprite.texture.index()).cloned().unwrap_or_default(),
            rect: Some(source),
            custom_size: Some(target.size()),
            flip_x: quad.flip_x,
            flip_y: quad.flip_y,
            color: Color::srgba(red, green, blue, alpha),
            ..default()
        };
        let place = Transform::from_xyz(target.center().x, -target.center().y, z);
        (shown, place.with_rotation(Quat::from_rotation_z(-sprite.rotation.to_radians())))
    }
}

impl Asset for Map {}

impl VisitAssetDependencies for Map {
    fn visit_dependencies(&self, visit: &mut impl FnMut(UntypedAssetId)) {
        self.images.values().for_each(|image| visit(image.id().untyped()));
    }
}

impl FromPack for Map {
    fn from_pack(pack: &Pack, name: &str, context: &mut LoadContext) -> Result<Self> {
        let map = pack.map(name)?;
        let of_tilesets = map.tilesets().flat_map(|tileset| {
            tileset.described_tiles().map(|tile| tile.texture_name()).chain([tileset.texture_name()])
        });
        // A tile that the map doesn't place may lack its picture.
        let unplaced = of_tilesets.flatten().filter(|name| pack.texture(*name).is_ok());
        let mut images = HashMap::new();
        for name in map.texture_names().chain(unplaced) {
            let texture = pack.texture(name)?;
            images.entry(texture.index()).or_insert_with(|| load_holder(texture, context));
        }
        Ok(Self { pack: pack.clone(), index: map.index(), images })
    }
}
