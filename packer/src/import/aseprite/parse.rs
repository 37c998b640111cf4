//! A file's frames and chunks to a document.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::slice::parse_slice_chunk;
use aseprite_loader::binary::chunks::tags::parse_tags_chunk;
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::parse_header;

use super::document::{Cel, Colours, Document, Frame, Image, Layer, Stored, TileMasks, Tileset};
use super::{cost, marks, palette};
use crate::diagnostic::{Diagnostic, damaged, over_limit, truncated};
use crate::import::picture::Picture;
use crate::import::sheet::{self, Sheet};
use crate::limits::{MAX_GROUP_DEPTH, MAX_TEXT_FILE};

/// Bits of the header's flags.
const HAS_LAYER_OPACITY: u32 = 1;
const COMPOSES_GROUPS: u32 = 2;

struct Parser {
    document: Document,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The groups that the next layer may be in, outermost first.
    open_groups: Vec<usize>,
    /// How many layers so far are flattened in each group, or in none.
    layer_counts: BTreeMap<Option<usize>, i32>,
    tileset_pixels: u64,
    described: Described,
    /// By frame and layer.
    cel_texts: BTreeMap<(usize, usize), Rc<str>>,
}

/// What the next chunk of user data is about.
#[derive(Clone, Copy)]
enum Described {
    Sprite,
    Tag(usize),
    Slice,
    /// By its layer.
    Cel(usize),
    Other,
}

pub fn read(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Document, Diagnostic> {
    let (mut rest, header) = parse_header(file).map_err(|_| {
        if file.len() < 128 { truncated("its header") } else { damaged("its header is not valid") }
    })?;
    let canvas = Picture::new(header.width.into(), header.height.into(), false)?;
    cost::check_area("its canvas", canvas.width.into(), canvas.height.into())?;
    sheet::check_frames(header.frames.into(), canvas)?;
    let colours = match header.color_depth {
        _ if header.frames == 0 => return Err(damaged("it has no frames")),
        ColorDepth::Rgba => Colours::Rgba,
        ColorDepth::Grayscale => Colours::Grey,
        ColorDepth::Indexed => Colours::Indexed { clear: header.transparent_index },
        ColorDepth::Unknown(bits) => return Err(too_new(&format!("{bits} bits to a pixel"))),
    };
    let (layers, frames, tilesets) = Default::default();
    let composes_groups = header.flags & COMPOSES_GROUPS != 0;
    let mut parser = Parser {
        document: Document {
            canvas,
            colours,
            composes_groups,
            layers,
            frames,
            tilesets,
            sheet: Sheet::default(),
        },
        has_layer_opacity: header.flags & HAS_LAYER_OPACITY != 0,
        has_new_palette: false,
        open_groups: Vec::new(),
        layer_counts: BTreeMap::new(),
        described: Described::Sprite,
        cel_texts: BTreeMap::new(),
        tileset_pixels: 0,
    };
    for number in 0..header.frames {
        let frame = sized(&mut rest)
            .ok_or_else(|| truncated(&format!("frame {} of {}", number + 1, header.frames)))?;
        #[allow(deprecated, reason = "the oldest files have no other time")]
        parser.add_frame(frame, header.speed)?;
    }

    let mut document = parser.document;
    let mut text_size = 0;
    for ((frame, _), text) in parser.cel_texts {
        text_size += text.len() as u64;
        if text_size > MAX_TEXT_FILE {
            let message = format!("its cels' texts take {}", over_limit(text_size, MAX_TEXT_FILE));
            return Err(Diagnostic::error(message).with_help("shorten them"));
        }
        document.sheet.frame_data.entry(frame).or_default().push(text.to_string());
    }
    let mut names = HashSet::new();
    if let Some(again) = document.sheet.animations.iter().find(|animation| !names.insert(&animation.name)) {
        let warning = Diagnostic::warning(format!(
            "two tags are called `{}`, and only the first is found by that name",
            again.name
        ));
        warnings.push(warning.with_help("rename one"));
    }
    marks::check_tags(&document.sheet)?;
    document.canvas.extra_memory = cost::check_drawing(&document)? + file.len() as u64;
    Ok(document)
}

/// Splits off a frame or a chunk, less the size that it starts with.
fn sized<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(*rest.first_chunk()?);
    rest.split_off(..size as usize)?.get(4..)
}

fn too_new(what: &str) -> Diagnostic {
    Diagnostic::error(format!("it uses {what}, which this packer does not know"))
        .with_help("update the packer, or export it as PNG")
}

impl Parser {
    fn add_frame(&mut self, frame: &[u8], usual_ms: u16) -> Result<(), Diagnostic> {
        let Some((&[0xfa, 0xf1, a, b, c, d, _, _, e, f, g, h], mut rest)) = frame.split_first_chunk() else {
            return Err(damaged("a frame's header is not valid"));
        };
        let count = Some(u32::from_le_bytes([e, f, g, h]))
            .filter(|&count| count > 0)
            .unwrap_or(u16::from_le_bytes([a, b]).into());
        let ms = Some(u16::from_le_bytes([c, d])).filter(|&ms| ms > 0).unwrap_or(usual_ms);
        self.document.sheet.frame_ms.push(ms.max(1).into());
        let palette = self
            .document
            .frames
            .last()
            .map_or_else(|| Rc::new([[0; 4]; 256]), |frame| Rc::clone(&frame.palette));
        let mut frame = Frame { cels: BTreeMap::new(), palette };
        for _ in 0..count {
            let chunk = sized(&mut rest).and_then(<[u8]>::split_first_chunk);
            let (&kind, body) = chunk.ok_or_else(|| damaged("a chunk runs past the end of its frame"))?;
            self.add_chunk(u16::from_le_bytes(kind), body, &mut frame)?;
        }
        self.document.frames.push(frame);
        Ok(())
    }

    fn add_chunk(&mut self, kind: u16, body: &[u8], frame: &mut Frame) -> Result<(), Diagnostic> {
        let invalid = |what: &str| damaged(format!("{what} is not valid"));
        let sheet = &mut self.document.sheet;
        self.described = match kind {
            0x2004 | 0x2023 => Described::Other,
            0x2018 => Described::Tag(0),
            0x2022 => Described::Slice,
            _ => self.described,
        };
        match kind {
            0x2020 => {
                self.add_text(marks::user_text(body));
                Ok(())
            }
            0x0004 | 0x0011 if !self.has_new_palette => {
                palette::apply_old(body, Rc::make_mut(&mut frame.palette), kind == 0x0011)
                    .ok_or_else(|| invalid("its palette"))
            }
            0x2019 => {
                self.has_new_palette = true;
                palette::apply_new(body, Rc::make_mut(&mut frame.palette))
                    .ok_or_else(|| invalid("its palette"))
            }
            0x2004 => self.add_layer(parse_layer_chunk(body).map_err(|_| invalid("a layer"))?.1),
            0x2005 => self.add_cel(parse_cel_chunk(body).map_err(|_| invalid("a cel"))?.1, frame),
            0x2018 => marks::add_tags(parse_tags_chunk(body).map_err(|_| invalid("a tag"))?.1, sheet),
            0x2022 => parse_slice_chunk(body)
                .map(|(_, slice)| marks::add_slice(slice, sheet))
                .map_err(|_| invalid("a slice")),
            0x2023 => self.add_tileset(parse_tileset_chunk(body).map_err(|_| invalid("a tileset"))?.1),
            _ => Ok(()),
        }
    }

    fn add_text(&mut self, text: Option<String>) {
        let (sheet, described) = (&mut self.document.sheet, self.described);
        // Each tag has a chunk, in order.
        self.described =
            if let Described::Tag(at) = described { Described::Tag(at + 1) } else { Described::Other };
        let Some(text) = text else { return };
        match described {
            Described::Sprite => sheet.data = text,
            Described::Tag(at) if at < sheet.animations.len() => sheet.animations[at].data = text,
            Described::Slice => {
                sheet.slices.last_mut().into_iter().for_each(|slice| slice.data.clone_from(&text))
            }
            Described::Cel(layer) => {
                _ = self.cel_texts.insert((self.document.frames.len(), layer), text.into())
            }
            _ => {}
        }
    }

    fn add_layer(&mut self, chunk: LayerChunk) -> Result<(), Diagnostic> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        if chunk.child_level > MAX_GROUP_DEPTH {
            let error = Diagnostic::error(format!(
                "its groups are nested more than the limit of {MAX_GROUP_DEPTH} deep"
            ));
            return Err(error.with_help("flatten some"));
        }
        if usize::from(chunk.child_level) > self.open_groups.len() {
            return Err(damaged(format!("the layer `{}` is in a group that isn't there", chunk.name)));
        }
        self.open_groups.truncate(chunk.child_level.into());
        let (flags, parent, layers) =
            (chunk.flags.bits(), self.open_groups.last().copied(), &mut self.document.layers);
        let is_reached = parent.is_none_or(|parent| layers[parent].is_drawn);
        let (is_drawn, is_background) =
            (is_reached && flags & (VISIBLE | REFERENCE) == VISIBLE, flags & BACKGROUND != 0);
        match (chunk.layer_type, chunk.blend_mode) {
            (LayerType::Unknown(kind), _) if is_drawn => {
                return Err(too_new(&format!("a layer of type {kind}")));
            }
            (_, BlendMode::Unknown(mode)) if is_drawn => return Err(too_new(&format!("blend mode {mode}"))),
            (LayerType::Group, _) => self.open_groups.push(layers.len()),
            _ => {}
        }
        let composed_in = parent.filter(|_| self.document.composes_groups);
        let order = self.layer_counts.entry(composed_in).and_modify(|count| *count += 1).or_default();
        layers.push(Layer {
            name: chunk.name.to_owned(),
            composed_in,
            order: *order,
            is_drawn,
            is_background,
            is_group: chunk.layer_type == LayerType::Group,
            tileset: chunk.tileset_index,
            mode: if is_background { BlendMode::Normal } else { chunk.blend_mode },
            opacity: if is_background || !self.has_layer_opacity { u8::MAX } else { chunk.opacity },
        });
        Ok(())
    }

    fn add_cel(&mut self, chunk: CelChunk, frame: &mut Frame) -> Result<(), Diagnostic> {
        let index = usize::from(chunk.layer_index);
        // A hidden layer's texts count too, since that is where events are often kept.
        self.described = Described::Cel(index);
        if let CelContent::LinkedCel { frame_position } = chunk.content
            && let Some(text) = self.cel_texts.get(&(frame_position.into(), index)).cloned()
        {
            self.cel_texts.insert((self.document.frames.len(), index), text);
        }
        let layer = self.document.layers.get(index).filter(|layer| !layer.is_group);
        if !layer.ok_or_else(|| damaged("a cel is on a layer that isn't there"))?.is_drawn {
            return Ok(());
        }
        let image = |width: u16, height: u16, bytes_each: usize, masks, data, is_compressed| {
            cost::check_area("a cel", width.into(), height.into())?;
            let data =
                Stored::new(data, is_compressed, u64::from(width) * u64::from(height) * bytes_each as u64)?;
            Ok::<_, Diagnostic>(Rc::new(Image { width: width.into(), height: height.into(), masks, data }))
        };
        let image = match chunk.content {
            CelContent::Image(it) => image(
                it.width,
                it.height,
                self.document.colours.bytes_per_pixel(),
                None,
                it.data,
                it.compressed,
            )?,
            CelContent::LinkedCel { frame_position } => {
                let original = self
                    .document
                    .frames
                    .get(usize::from(frame_position))
                    .and_then(|frame| frame.cels.get(&index));
                Rc::clone(&original.ok_or_else(|| damaged("a cel is linked to one that isn't there"))?.image)
            }
            // The crate has the two flips' masks the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: id,
                bitmask_x_flip: flip_y,
                bitmask_y_flip: flip_x,
                bitmask_diagonal_flip: diagonal,
                data,
            } => image(width, height, 4, Some(TileMasks { id, flip_x, flip_y, diagonal }), data, true)?,
            CelContent::CompressedTilemap { bits_per_tile, .. } => {
                return Err(too_new(&format!("{bits_per_tile} bits to a tile")));
            }
            CelContent::Unknown { cel_type, .. } => {
                return Err(too_new(&format!("a cel of type {cel_type}")));
            }
        };
        frame.cels.insert(
            index,
            Cel {
                x: chunk.x.into(),
                y: chunk.y.into(),
                z_index: chunk.z_index.into(),
                opacity: chunk.opacity,
                image,
            },
        );
        Ok(())
    }

    fn add_tileset(&mut self, chunk: TilesetChunk) -> Result<(), Diagnostic> {
        let (tile_width, tile_height, count) =
            (u32::from(chunk.width), u32::from(chunk.height), chunk.number_of_tiles);
        let pixels = u64::from(tile_width * tile_height) * u64::from(count);
        self.tileset_pixels = self.tileset_pixels.saturating_add(pixels);
        cost::check_area("all its tiles together", self.tileset_pixels, 1)?;
        let size = pixels * self.document.colours.bytes_per_pixel() as u64;
        let data = chunk.tiles.map(|tiles| Stored::new(tiles.data, true, size)).transpose()?;
        let is_zero_empty = chunk.flags.contains(TilesetFlags::TILE_0_EMPTY);
        let tileset =
            Tileset { tile_width, tile_height, count, is_zero_empty, data, unpacked: Default::default() };
        self.document.tilesets.insert(chunk.id, tileset);
        Ok(())
    }
}
