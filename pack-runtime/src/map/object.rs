use std::fmt;
use std::time::Duration;

use super::data::Data;
use super::grid::Orientation;
use super::layer::Layer;
use super::repeats;
use super::sprite::{self, Flips, Placing, Sprite};
use super::tileset::{Tile, Tileset};
use crate::format::F32;
use crate::format::map::{LayerRecord, ObjectPicture, ObjectRecord, PictureRecord, draw_flag};
use crate::{Entity, Property, Rect, Result};

/// An object of Tiled's with its template applied, an entity of LDtk's, or a tile's collision shape.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub(super) data: Data<'a>,
    pub(super) layer: Option<&'a LayerRecord>,
    pub(super) record: &'a ObjectRecord,
}

/// What an [`Object`] is drawn as in its editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Its [bounds](Object::bounds). Every LDtk entity is one.
    Rectangle,
    /// Its position alone.
    Point,
    /// The ellipse that fills its bounds.
    Ellipse,
    /// Its [points](Object::points), closed.
    Polygon,
    /// Its points, open.
    Polyline,
    /// Its [tile](Object::tile), stretched over its bounds.
    Tile,
    /// Its [text](Object::text), within its bounds.
    Text,
    /// Its bounds, with the two shorter sides rounded into half circles.
    Capsule,
}

impl<'a> Object<'a> {
    /// Its static uid, made from its [`id`](Self::id) alone, unless an earlier object has that too. It stays when the
    /// author moves or edits the object.
    pub fn uid(&self) -> u64 {
        self.record.entity.uid.get()
    }

    /// Tiled's id or LDtk's iid.
    pub fn id(&self) -> &'a str {
        self.data.payload.text(self.record.entity.id)
    }

    /// Its name in Tiled, or nothing.
    pub fn name(&self) -> &'a str {
        self.data.payload.text(self.record.name)
    }

    /// Its class or type, or else its tile's; in LDtk, its identifier.
    pub fn kind(&self) -> &'a str {
        self.data.payload.text(self.record.entity.kind)
    }

    /// The layer that it is on, unless it is a tile's shape.
    pub fn layer(&self) -> Option<Layer<'a>> {
        self.layer.map(|record| Layer { data: self.data, record })
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        use Shape::*;
        [Rectangle, Point, Ellipse, Polygon, Polyline, Tile, Text, Capsule]
            .get(usize::from(self.record.shape))
            .copied()
            .unwrap_or(Rectangle)
    }

    /// Its x and y as the editor stores them: those of its [pivot](Self::pivot), without its layer's offset.
    pub fn position(&self) -> [f32; 2] {
        self.record.position.map(F32::get)
    }

    /// Its width and height.
    pub fn size(&self) -> [f32; 2] {
        self.record.size.map(F32::get)
    }

    /// Which point of it lies at its position, as fractions of its size. A tile's is usually `[0, 1]`, the bottom left.
    pub fn pivot(&self) -> [f32; 2] {
        self.record.pivot.map(F32::get)
    }

    /// The rectangle that it fills, whatever its pivot, before it is turned and without its layer's offset.
    pub fn bounds(&self) -> Rect {
        self.bounds_at(self.position())
    }

    /// Degrees clockwise about its position.
    pub fn rotation(&self) -> f32 {
        self.record.rotation.get()
    }

    /// Whether the editor shows it.
    pub fn is_visible(&self) -> bool {
        self.record.flags & draw_flag::HIDDEN == 0
    }

    /// Its own opacity, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.record.opacity.get()
    }

    /// A polygon's or a polyline's corners, from its position.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f32; 2]> + Clone + use<'a> {
        self.data.payload.items::<[F32; 2]>(self.record.points).iter().map(|point| point.map(F32::get))
    }

    /// A tile object's tile, and how it is mirrored.
    pub fn tile(&self) -> Option<(Tile<'a>, Flips)> {
        let look = self.data.look(self.record.look.get())?;
        Some((Tileset::tile_of(self.data, look), Flips(look.flips)))
    }

    /// A text object's text.
    pub fn text(&self) -> Option<&'a str> {
        (self.shape() == Shape::Text).then(|| self.data.payload.text(self.record.text))
    }

    /// What a text object sets of `fontfamily`, `pixelsize`, `color`, `halign`, `valign`, `wrap`, `bold`, `italic`,
    /// `underline`, `strikeout` and `kerning`.
    pub fn text_style(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        Property::all(self.data.payload, self.record.text_style)
    }

    /// An LDtk entity's tags.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.data.payload.texts(self.record.tags)
    }

    property_methods!(record.entity);

    /// What to draw after this time, without parallax: its tile, or an LDtk entity's, in as many pieces as that is
    /// repeated or nine-sliced into. A sprite fails if its texture is missing.
    pub fn sprites(&self, elapsed: Duration) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        self.sprites_in(Rect { x: -1e30, y: -1e30, width: f32::MAX, height: f32::MAX }, elapsed)
    }

    /// As [`sprites`](Self::sprites), without the repeats that lie well outside a view.
    pub fn sprites_in(
        &self,
        view: Rect,
        elapsed: Duration,
    ) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let ([x, y], [right, down]) =
            (self.position(), self.layer().map_or([0.0; 2], |layer| layer.offset()));
        let view = Rect { x: view.x - x - right, y: view.y - y - down, ..view };
        let (object, tiling) = (*self, self.picture().zip(self.picture_borders()));
        let pieces = tiling.into_iter().flat_map(move |(shown, borders)| {
            repeats::tiled(sprite::rect(shown.picture.source), sprite::rect(shown.target), borders, view)
                .map(move |(source, target)| object.piece(&shown.picture, source, target))
        });
        tiling.is_none().then(|| self.sprite(elapsed)).into_iter().chain(pieces).filter_map(Result::transpose)
    }

    /// As [`sprites`](Self::sprites), but in one piece. A tile that should repeat is stretched.
    pub fn sprite(&self, elapsed: Duration) -> Result<Option<Sprite<'a>>> {
        let Some((tile, flips)) = self.tile() else {
            let Some(shown) = self.picture() else { return Ok(None) };
            return self.piece(
                &shown.picture,
                sprite::rect(shown.picture.source),
                sprite::rect(shown.target),
            );
        };
        let ([x, y], shown) = (self.position(), tile.at(elapsed));
        let origin = self.data.grid(self.data.header.cell).project(x, y);
        let placing = shown.placing(self.bounds_at(origin), flips, Orientation::Orthogonal);
        Ok(self.finish(shown.placed(placing.turned(origin, self.rotation()))?))
    }

    /// `target` counts from its position.
    fn piece(&self, picture: &PictureRecord, source: Rect, target: Rect) -> Result<Option<Sprite<'a>>> {
        let [x, y] = self.position();
        let placing = Placing::over(source, Rect { x: x + target.x, y: y + target.y, ..target });
        Ok(self.finish(placing.sprite(&self.data, picture)?))
    }

    fn finish(&self, sprite: Option<Sprite<'a>>) -> Option<Sprite<'a>> {
        sprite.map(|sprite| self.layer().map_or(sprite, |layer| layer.finish(sprite, self.opacity())))
    }

    /// It as a level's entities are, for code that takes both.
    pub fn entity(&self) -> Entity<'a> {
        Entity { record: &self.record.entity, payload: self.data.payload, object: Some(*self) }
    }

    /// The name of the texture that an LDtk entity shows.
    pub fn picture_name(&self) -> Option<&'a str> {
        self.data.payload.optional_text(self.picture()?.picture.texture)
    }

    /// What an LDtk entity shows, as it is stored.
    pub fn picture(&self) -> Option<&'a ObjectPicture> {
        self.data.payload.items(self.record.picture).first()
    }

    /// If that repeats: the left, top, right and bottom borders that don't.
    pub fn picture_borders(&self) -> Option<[f32; 4]> {
        Some(self.data.payload.items::<ObjectPicture>(self.record.picture).get(1)?.target.map(F32::get))
    }

    fn bounds_at(&self, [x, y]: [f32; 2]) -> Rect {
        let ([width, height], pivot) = (self.size(), self.pivot());
        Rect { x: x - pivot[0] * width, y: y - pivot[1] * height, width, height }
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "object {} ({:?}) at {:?}", self.id(), self.kind(), self.position())
    }
}
