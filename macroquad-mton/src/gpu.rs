//! Textures and pages, each uploaded when it is first drawn.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use macroquad::color::Color;
use macroquad::material::Material;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Texture2D};
use pack_runtime::map::Blend;
use pack_runtime::{Kind, Result, Texture};

use crate::blend;
use crate::clip::{Corner, clip};

/// A colour that a map shows as clear.
pub type ColorKey = Option<[u8; 3]>;

pub struct Gpu {
    uploaded: HashMap<(Kind, u32, ColorKey), Texture2D>,
    materials: HashMap<Blend, Option<Material>>,
    /// These two are kept only for their memory.
    corners: Vec<Corner>,
    mesh: Mesh,
}

impl Default for Gpu {
    fn default() -> Self {
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { uploaded: HashMap::new(), materials: HashMap::new(), corners: Vec::new(), mesh }
    }
}

impl Gpu {
    /// Its page, or else the texture itself.
    pub fn holder(&mut self, texture: Texture, color_key: ColorKey) -> Result<Texture2D> {
        let (asset, [width, height], is_premultiplied, is_pixel_art) = match texture.page() {
            Some(page) => {
                (page.asset(), [page.width(), page.height()], page.is_premultiplied(), page.is_pixel_art())
            }
            None => (
                texture.asset(),
                [texture.width(), texture.height()],
                texture.is_premultiplied(),
                texture.is_pixel_art(),
            ),
        };
        let place = match self.uploaded.entry((asset.kind(), asset.index(), color_key)) {
            Entry::Occupied(uploaded) => return Ok(uploaded.get().clone()),
            Entry::Vacant(place) => place,
        };
        // Unlike `pixels`, this leaves no unpacked copy in the pack.
        let stored = asset.open()?;
        let changed = (is_premultiplied || color_key.is_some()).then(|| {
            let pixels = stored.as_slice().as_chunks().0.iter();
            pixels.flat_map(|&pixel| as_drawn(pixel, is_premultiplied, color_key)).collect::<Vec<u8>>()
        });
        let pixels = changed.as_deref().unwrap_or(stored.as_slice());
        let uploaded = Texture2D::from_rgba8(width as u16, height as u16, pixels);
        if is_pixel_art || texture.is_pixel_art() {
            uploaded.set_filter(FilterMode::Nearest);
        }
        Ok(place.insert(uploaded).clone())
    }

    pub fn material(&mut self, mode: Blend) -> Option<Material> {
        self.materials.entry(mode).or_insert_with(|| blend::material(mode)).clone()
    }

    pub fn forget_textures(&mut self) {
        self.uploaded.clear();
    }

    /// The corners go clockwise from the top left. macroquad joins the quads of one texture into one call.
    pub fn draw(
        &mut self,
        texture: &Texture2D,
        corners: [Vec2; 4],
        uv: [f32; 4],
        color: Color,
        within: Option<Rect>,
    ) {
        let [left, top, right, bottom] = uv;
        let uv = [vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)];
        self.corners.clear();
        self.corners.extend(corners.into_iter().zip(uv).map(|(at, uv)| Corner { at, uv }));
        if let Some(within) = within {
            clip(&mut self.corners, within);
        }
        if self.corners.len() < 3 {
            return;
        }
        let Mesh { vertices, indices, .. } = &mut self.mesh;
        vertices.clear();
        vertices
            .extend(self.corners.iter().map(|corner| Vertex::new2(corner.at.extend(0.0), corner.uv, color)));
        indices.clear();
        indices.extend((2..vertices.len() as u16).flat_map(|last| [0, last - 1, last]));
        self.mesh.texture = Some(texture.clone());
        draw_mesh(&self.mesh);
    }
}

/// macroquad blends colours that aren't multiplied by their alpha.
fn as_drawn([red, green, blue, alpha]: [u8; 4], is_premultiplied: bool, color_key: ColorKey) -> [u8; 4] {
    let divisor = if is_premultiplied { u32::from(alpha.max(1)) } else { 255 };
    let [red, green, blue] =
        [red, green, blue].map(|part| ((u32::from(part) * 255 + divisor / 2) / divisor).min(255) as u8);
    [red, green, blue, if color_key == Some([red, green, blue]) { 0 } else { alpha }]
}
