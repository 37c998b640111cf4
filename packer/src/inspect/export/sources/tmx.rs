//! A Tiled map back to one file, with its tilesets inside it and its templates applied.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use pack_runtime::format::map::{BLENDS, ORIENTATIONS, PictureRecord, SHAPES, tileset_flag};
use pack_runtime::map::{Blend, Contents, Flips, Layer, Object, Shape, Tile, Tileset};
use pack_runtime::{Map, Property, Value};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use super::links::path_to;
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::maps::ALIGNMENTS;
use crate::inspect::json::argb;
use crate::inspect::map_json::render_order;
use crate::limits::MAX_MAP_CELLS;

const CHUNK: i32 = 16;

type Attributes<'a> = [(&'a str, &'a dyn Display)];

struct Tmx<'a> {
    map: Map<'a>,
    out: Writer<&'a mut dyn Write>,
    first_gids: Vec<u32>,
    layers_written: usize,
}

/// Fails if the map has text that no XML file may hold, as one from JSON can.
pub fn text(map: Map) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    write(map, &mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let is_forbidden = |c: &char| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    if let Some(c) = text.chars().find(is_forbidden) {
        let error = Diagnostic::error(format!(
            "the map has the character U+{:04X}, which a TMX file cannot hold",
            c as u32
        ));
        return Err(error.with_help("extract it without `--as-sources`, which gives JSON").into());
    }
    Ok(text)
}

fn write(map: Map, out: &mut dyn Write) -> io::Result<()> {
    let (grid, mut next_gid) = (map.grid(), 1_u32);
    let first_gid = |set: Tileset| {
        let count = set
            .described_tiles()
            .map(|tile| tile.number().saturating_add(1))
            .fold(set.record().tile_count.get(), u32::max);
        let after = next_gid.saturating_add(count.max(1));
        std::mem::replace(&mut next_gid, after)
    };
    let mut tmx = Tmx {
        map,
        out: Writer::new_with_indent(out, ' ', 1),
        first_gids: map.tilesets().map(first_gid).collect(),
        layers_written: 0,
    };
    let last_id = map.objects().filter_map(|object| object.id().parse::<u64>().ok()).max().unwrap_or(0);
    let ([width, height], [x, y]) = (map.header().size, map.parallax_origin());
    tmx.out.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    tmx.open(
        "map",
        &[
            ("version", &"1.10"),
            ("class", &map.kind()),
            ("orientation", &ORIENTATIONS[grid.orientation() as usize]),
            ("renderorder", &render_order(map)),
            ("width", &width),
            ("height", &height),
            ("tilewidth", &grid.cell_size()[0]),
            ("tileheight", &grid.cell_size()[1]),
            ("infinite", &u8::from(map.is_infinite())),
            ("hexsidelength", &grid.hex_side()),
            ("skewx", &unless_usual(grid.skew()[0])),
            ("skewy", &unless_usual(grid.skew()[1])),
            ("staggeraxis", &if grid.staggers_columns() { "x" } else { "y" }),
            ("staggerindex", &if grid.staggers_even() { "even" } else { "odd" }),
            ("parallaxoriginx", &x),
            ("parallaxoriginy", &y),
            ("backgroundcolor", &unless(map.background(), [0; 4])),
            ("nextobjectid", &last_id.saturating_add(1).max(map.header().next_object_id.get().into())),
        ],
    )?;
    tmx.properties(map.properties())?;
    map.tilesets().try_for_each(|set| tmx.tileset(set))?;
    map.layers().try_for_each(|layer| tmx.layer(layer))?;
    for group in map.groups() {
        tmx.open("group", &[("name", &group.name()), ("class", &group.kind())])?;
        tmx.properties(group.properties())?;
        tmx.close("group")?;
    }
    tmx.close("map")
}

impl<'a> Tmx<'a> {
    fn open(&mut self, tag: &str, attributes: &Attributes) -> io::Result<()> {
        self.out.write_event(Event::Start(start(tag, attributes)))
    }

    fn empty(&mut self, tag: &str, attributes: &Attributes) -> io::Result<()> {
        self.out.write_event(Event::Empty(start(tag, attributes)))
    }

    fn close(&mut self, tag: &str) -> io::Result<()> {
        self.out.write_event(Event::End(BytesEnd::new(tag)))
    }

    fn properties(&mut self, mut all: impl ExactSizeIterator<Item = Property<'a>>) -> io::Result<()> {
        if all.len() == 0 {
            return Ok(());
        }
        self.open("properties", &[])?;
        all.try_for_each(|property| self.value("property", property.name(), property.value()))?;
        self.close("properties")
    }

    fn value(&mut self, tag: &str, name: &str, value: Value<'a>) -> io::Result<()> {
        let type_name = match value {
            Value::Class(class) => {
                self.open(tag, &[("name", &name), ("type", &"class"), ("propertytype", &class.name())])?;
                return self.properties(class.members()).and_then(|()| self.close(tag));
            }
            Value::List(list) => {
                self.open(tag, &[("name", &name), ("type", &"list")])?;
                return list
                    .iter()
                    .try_for_each(|item| self.value("item", "", item))
                    .and_then(|()| self.close(tag));
            }
            Value::Bool(_) => "bool",
            Value::Signed(_) => "int",
            Value::Double(_) => "float",
            Value::Color(_) => "color",
            Value::File(_) => "file",
            Value::Ref(_) | Value::Null => "object",
            _ => "",
        };
        self.empty(tag, &[("name", &name), ("type", &type_name), ("value", &plain_text(value))])
    }

    fn image(&mut self, texture: Option<&str>, picture: PictureRecord) -> io::Result<()> {
        let Some(texture) = texture else { return Ok(()) };
        let key = picture
            .color_key()
            .map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}"))
            .unwrap_or_default();
        let (source, [width, height]) = (path_to(texture, self.map.name()), picture.size);
        self.empty("image", &[("source", &source), ("trans", &key), ("width", &width), ("height", &height)])
    }

    fn tileset(&mut self, set: Tileset<'a>) -> io::Result<()> {
        let (record, [width, height], [x, y]) = (set.record(), set.tile_size(), set.offset());
        let user = self
            .map
            .objects()
            .find(|it| it.tile().is_some_and(|(tile, _)| tile.tileset().index() == set.index()));
        let alignment =
            user.and_then(|it| ALIGNMENTS.get((it.pivot()[0] * 2.0 + it.pivot()[1] * 6.0) as usize));
        let if_set = |flag, word| if record.flags & flag != 0 { word } else { "" };
        self.open(
            "tileset",
            &[
                ("firstgid", &{ self.first_gids[set.index()] }),
                ("name", &set.name()),
                ("class", &set.kind()),
                ("tilewidth", &width),
                ("tileheight", &height),
                ("spacing", &set.spacing()),
                ("margin", &set.margin()),
                ("columns", &set.columns()),
                ("objectalignment", alignment.unwrap_or(&"")),
                ("tilerendersize", &if_set(tileset_flag::FILLS_CELL, "grid")),
                ("fillmode", &if_set(tileset_flag::KEEPS_ASPECT, "preserve-aspect-fit")),
            ],
        )?;
        self.empty("tileoffset", &[("x", &x), ("y", &y)])?;
        self.properties(set.properties())?;
        self.image(set.texture_name(), record.picture)?;
        set.described_tiles().try_for_each(|tile| self.tile(tile))?;
        self.close("tileset")
    }

    fn tile(&mut self, tile: Tile<'a>) -> io::Result<()> {
        let (own, part) =
            (tile.texture_name().filter(|_| tile.tileset().texture_name().is_none()), tile.source());
        let attributes: &Attributes = &[
            ("id", &tile.number()),
            ("type", &tile.kind()),
            ("x", &part.x),
            ("y", &part.y),
            ("width", &part.width),
            ("height", &part.height),
        ];
        self.open("tile", &attributes[..if own.is_some() { 6 } else { 2 }])?;
        self.properties(tile.properties())?;
        self.image(own, tile.picture())?;
        if tile.shapes().len() > 0 {
            self.open("objectgroup", &[("draworder", &"index")])?;
            tile.shapes().try_for_each(|shape| self.object(shape))?;
            self.close("objectgroup")?;
        }
        if tile.animation().len() > 0 {
            self.open("animation", &[])?;
            tile.animation().try_for_each(|(it, time)| {
                self.empty("frame", &[("tileid", &it.number()), ("duration", &time.as_millis())])
            })?;
            self.close("animation")?;
        }
        self.close("tile")
    }

    fn layer(&mut self, layer: Layer<'a>) -> io::Result<()> {
        let (tag, own) = match layer.contents() {
            Contents::Tiles => (
                "layer",
                ["width", "height"]
                    .into_iter()
                    .zip(self.map.header().size.map(|it| it.to_string()))
                    .collect(),
            ),
            Contents::Objects => (
                "objectgroup",
                vec![("draworder", if layer.sorts_objects() { "" } else { "index" }.to_owned())],
            ),
            _ => (
                "imagelayer",
                ["repeatx", "repeaty"]
                    .into_iter()
                    .zip(layer.repeats().map(|it| u8::from(it).to_string()))
                    .collect(),
            ),
        };
        self.layers_written += 1;
        let ([x, y], [across, down]) = (layer.offset(), layer.parallax());
        let common: &Attributes = &[
            ("id", &{ self.layers_written }),
            ("name", &layer.name()),
            ("class", &layer.kind()),
            ("visible", &u8::from(layer.is_visible())),
            ("opacity", &layer.opacity()),
            ("tintcolor", &unless(layer.tint(), [255; 4])),
            ("offsetx", &x),
            ("offsety", &y),
            ("parallaxx", &across),
            ("parallaxy", &down),
            ("mode", &if layer.blend() == Blend::Normal { "" } else { BLENDS[layer.blend() as usize] }),
        ];
        self.open(
            tag,
            &Vec::from_iter(
                common.iter().copied().chain(own.iter().map(|(key, text)| (*key, text as &dyn Display))),
            ),
        )?;
        self.properties(layer.properties())?;
        self.image(layer.texture_name(), layer.record().picture)?;
        layer.objects().try_for_each(|object| self.object(object))?;
        if layer.contents() == Contents::Tiles {
            self.open("data", &[("encoding", &"csv")])?;
            if self.map.is_infinite() { self.chunks(layer) } else { self.rows(layer) }?;
            self.close("data")?;
        }
        self.close(tag)
    }

    fn rows(&mut self, layer: Layer) -> io::Result<()> {
        let (cells, first_gids) = (self.map.cells(), &self.first_gids);
        if u64::from(cells.width) * u64::from(cells.height) > MAX_MAP_CELLS {
            return Err(io::Error::other("the map has more cells than any source may"));
        }
        let all =
            (0..cells.height as i32).flat_map(|y| (0..cells.width as i32).map(move |x| layer.tile(x, y)));
        csv(
            self.out.get_mut(),
            all.map(|tile| tile.map_or(0, |it| gid(first_gids, it.tile(), it.flips()))),
            cells.width as usize,
        )
    }

    fn chunks(&mut self, layer: Layer) -> io::Result<()> {
        let mut chunks = BTreeMap::new();
        for tile in layer.tiles() {
            let chunk = chunks
                .entry([tile.y(), tile.x()].map(|at| at - at.rem_euclid(CHUNK)))
                .or_insert([0; (CHUNK * CHUNK) as usize]);
            chunk[(tile.y().rem_euclid(CHUNK) * CHUNK + tile.x().rem_euclid(CHUNK)) as usize] =
                gid(&self.first_gids, tile.tile(), tile.flips());
        }
        for ([y, x], cells) in chunks {
            self.open("chunk", &[("x", &x), ("y", &y), ("width", &CHUNK), ("height", &CHUNK)])?;
            csv(self.out.get_mut(), cells.into_iter(), CHUNK as usize)?;
            self.close("chunk")?;
        }
        Ok(())
    }

    fn object(&mut self, object: Object<'a>) -> io::Result<()> {
        let ([x, y], [width, height]) = (object.position(), object.size());
        let gid = object
            .tile()
            .map(|(tile, flips)| gid(&self.first_gids, tile, flips).to_string())
            .unwrap_or_default();
        self.open(
            "object",
            &[
                ("id", &object.id()),
                ("name", &object.name()),
                ("type", &object.kind()),
                ("gid", &gid),
                ("x", &x),
                ("y", &y),
                ("width", &width),
                ("height", &height),
                ("rotation", &object.rotation()),
                ("visible", &u8::from(object.is_visible())),
                ("opacity", &object.opacity()),
            ],
        )?;
        self.properties(object.properties())?;
        match object.shape() {
            Shape::Rectangle | Shape::Tile => {}
            Shape::Text => {
                let text_of = |value: Value| {
                    value.as_bool().map_or_else(|| plain_text(value), |it| u8::from(it).to_string())
                };
                let is_word = |key: &str| !key.is_empty() && key.bytes().all(|it| it.is_ascii_lowercase());
                let style = object.text_style().filter(|it| is_word(it.name()));
                let style: Vec<_> = style.map(|it| (it.name(), text_of(it.value()))).collect();
                self.open(
                    "text",
                    &Vec::from_iter(style.iter().map(|(key, text)| (*key, text as &dyn Display))),
                )?;
                self.out.write_event(Event::Text(BytesText::new(object.text().unwrap_or_default())))?;
                self.close("text")?;
            }
            shape => {
                let points: Vec<String> = object.points().map(|[x, y]| format!("{x},{y}")).collect();
                self.empty(SHAPES[shape as usize], &[("points", &points.join(" "))])?;
            }
        }
        self.close("object")
    }
}

/// Leaves out the attributes that are empty.
fn start<'a>(tag: &'a str, attributes: &Attributes) -> BytesStart<'a> {
    let texts: Vec<_> = attributes.iter().map(|(key, value)| (*key, value.to_string())).collect();
    BytesStart::new(tag)
        .with_attributes(texts.iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| (*key, &**text)))
}

fn gid(first_gids: &[u32], tile: Tile, flips: Flips) -> u32 {
    first_gids[tile.tileset().index()].wrapping_add(tile.number()) | u32::from(flips.bits()).reverse_bits()
}

fn csv(out: &mut dyn Write, cells: impl Iterator<Item = u32>, width: usize) -> io::Result<()> {
    for (at, cell) in cells.enumerate() {
        let comma = if at == 0 { "" } else { "," };
        write!(out, "{comma}{}{cell}", if at % width == 0 { "\n" } else { "" })?;
    }
    Ok(())
}

fn plain_text(value: Value) -> String {
    match value {
        Value::Bool(is_on) => is_on.to_string(),
        Value::Signed(number) => number.to_string(),
        Value::Double(number) => number.to_string(),
        Value::Color(rgba) => argb(rgba),
        Value::Null => "0".to_owned(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}

fn unless_usual(skew: i32) -> String {
    if skew == 0 { String::new() } else { skew.to_string() }
}

fn unless(color: [u8; 4], usual: [u8; 4]) -> String {
    if color == usual { String::new() } else { argb(color) }
}
