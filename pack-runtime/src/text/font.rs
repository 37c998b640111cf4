//! A font at one size, and its glyphs.

use std::fmt;

use zerocopy::FromBytes;

use crate::format::font::{FontHeader, GlyphRecord, KerningRecord, is_invisible};
use crate::format::{Payload, Span};
use crate::{Asset, Encoding, FontId, Kind, Rect, Result, Texture};

const SPACES_IN_TAB: f32 = 4.0;

/// Letters that have been baked onto atlas pages. Lengths are in pixels.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for quad in pack.font("fonts/ui.ttf#24")?.layout("New game", 200.0, pack_runtime::Align::Center) {
///     let quad = quad.at(60.0, 100.0);
///     println!("draw {:?} of page {:?} over {:?}", quad.source, quad.page, quad.target);
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Font<'a> {
    asset: Option<Asset<'a>>,
    payload: Payload<'a>,
    header: Option<&'a FontHeader>,
    glyphs: &'a [GlyphRecord],
}

/// One letter of a font, for a game that places letters itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// The letter.
    pub letter: char,
    /// How far it moves the pen.
    pub advance: f32,
    /// From the pen, at the top of the line, to the top left of its picture.
    pub offset: [f32; 2],
    /// Which of the font's [textures](Font::textures) has its picture.
    pub texture: usize,
    /// Where in that.
    pub area: Rect,
}

/// Moves along one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Pen<'a> {
    pub x: f32,
    before: Option<&'a GlyphRecord>,
}

impl<'a> Font<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        let bytes = asset.stored_bytes().ok().filter(|_| asset.encoding() == Encoding::Raw);
        Self { asset: Some(asset), ..Self::from_payload(bytes.unwrap_or_default()) }
    }

    /// For a payload that is in no pack. It measures text, but gives no quads.
    pub fn from_payload(bytes: &'a [u8]) -> Self {
        let (payload, header) =
            (Payload(bytes), FontHeader::ref_from_prefix(bytes).ok().map(|(header, _)| header));
        Self {
            asset: None,
            payload,
            header,
            glyphs: header.map_or(&[], |header| payload.items(header.glyphs)),
        }
    }

    pub(crate) fn is_in_bounds(&self) -> bool {
        self.header.is_some_and(|header| {
            header.glyphs.items::<GlyphRecord>(self.payload.0).is_some()
                && header.sheets.items::<Span>(self.payload.0).is_some()
        })
    }

    pub(crate) fn is_consistent(&self) -> bool {
        let Some(header) = self.header.filter(|_| self.is_in_bounds()) else { return false };
        let texts = [header.sheets, header.languages].map(|list| self.payload.items::<Span>(list));
        let pairs: u64 = self.glyphs.iter().map(|glyph| u64::from(glyph.kerning.count.get())).sum();
        let letters: u64 = texts.iter().copied().flatten().map(|text| u64::from(text.count.get())).sum();
        pairs + letters <= self.payload.0.len() as u64
            && self.glyphs.is_sorted_by(|a, b| a.code < b.code)
            && self.glyphs.iter().chain([&header.missing]).all(|glyph| {
                u32::from(glyph.sheet.get()) < header.sheets.count.get()
                    && glyph.kerning.items::<KerningRecord>(self.payload.0).is_some()
            })
    }

    /// Its index.
    pub fn index(&self) -> FontId {
        FontId::new(self.asset.map_or(0, |asset| asset.index()))
    }

    /// Such as `fonts/ui.ttf#24`.
    pub fn name(&self) -> &'a str {
        self.asset.map_or("", |asset| asset.name())
    }

    /// Pixels to the em.
    pub fn size(&self) -> u32 {
        self.header.map_or(0, |header| header.size.get())
    }

    /// From the top of one line to the top of the next.
    pub fn line_height(&self) -> f32 {
        self.header.map_or(0.0, |header| header.line_height.get())
    }

    /// From the top of a line to its baseline.
    pub fn ascent(&self) -> f32 {
        self.header.map_or(0.0, |header| header.ascent.get())
    }

    /// The tags of the languages that it was baked for, or only `*` for all.
    pub fn languages(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.payload.texts(self.header.map_or_else(Span::default, |header| header.languages))
    }

    /// Whether it draws this letter as anything but a box.
    pub fn has(&self, letter: char) -> bool {
        self.find(letter).is_some() || is_invisible(letter) || letter.is_whitespace()
    }

    /// Every glyph, in order of letter.
    pub fn glyphs(&self) -> impl ExactSizeIterator<Item = Glyph> + Clone + use<'a> {
        self.glyphs.iter().map(Glyph::of)
    }

    /// What it draws for a letter that it lacks.
    pub fn missing_glyph(&self) -> Glyph {
        Glyph::of(&self.header.map(|header| header.missing).unwrap_or_default())
    }

    /// The letters before which this one's advance changes, and by how much.
    pub fn kerning(&self, letter: char) -> impl Iterator<Item = (char, f32)> + use<'a> {
        let pairs: &[KerningRecord] =
            self.find(letter).map_or(&[], |glyph| self.payload.items(glyph.kerning));
        pairs.iter().filter_map(|pair| Some((char::from_u32(pair.code.get())?, pair.amount.get())))
    }

    /// The sprites that hold its glyphs.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = Result<Texture<'a>>> + use<'a> {
        let (font, count) = (*self, self.asset.map_or(0, |_| self.sheets().len()));
        (0..count).map(move |at| font.texture(at).expect("it is in a pack, and has that many"))
    }

    fn sheets(&self) -> &'a [Span] {
        self.header.map_or(&[], |header| self.payload.items(header.sheets))
    }

    pub(super) fn texture(&self, at: usize) -> Option<Result<Texture<'a>>> {
        Some(
            self.asset?.referent(Kind::Texture, self.payload.text(*self.sheets().get(at)?)).map(Texture::new),
        )
    }

    #[inline]
    fn find(&self, letter: char) -> Option<&'a GlyphRecord> {
        let code = u32::from(letter);
        // Most fonts have all of ASCII, from the space on.
        let usual =
            self.glyphs.get(code.wrapping_sub(' '.into()) as usize).filter(|glyph| glyph.code == code);
        usual
            .or_else(|| Some(&self.glyphs[self.glyphs.binary_search_by_key(&code, |it| it.code.get()).ok()?]))
    }

    /// Moves the pen past a letter. Gives its glyph, if it has one, and where that starts.
    #[inline]
    pub(super) fn step(&self, pen: &mut Pen<'a>, letter: char) -> Option<(&'a GlyphRecord, f32)> {
        let glyph = self.find(letter).or_else(|| self.stand_in(pen, letter))?;
        let start = pen.x + pen.before.and_then(|before| self.kerning_of(before, letter)).unwrap_or(0.0);
        *pen = Pen { x: start + glyph.advance.get(), before: Some(glyph) };
        Some((glyph, start))
    }

    #[cold]
    fn stand_in(&self, pen: &mut Pen<'a>, letter: char) -> Option<&'a GlyphRecord> {
        let missing = &self.header.filter(|_| !is_invisible(letter))?.missing;
        if !letter.is_whitespace() {
            return Some(missing);
        }
        let space = self.find(' ').unwrap_or(missing).advance.get();
        *pen = Pen { x: pen.x + space * if letter == '\t' { SPACES_IN_TAB } else { 1.0 }, before: None };
        None
    }

    #[inline]
    fn kerning_of(&self, before: &GlyphRecord, letter: char) -> Option<f32> {
        let (code, pairs) = (u32::from(letter), || self.payload.items::<KerningRecord>(before.kerning));
        let at = if letter.is_ascii() {
            // The bits up to this letter's own, which is then the highest.
            let bits = before.kerned_ascii.get() << (127 - code);
            (bits.leading_zeros() == 0).then(|| bits.count_ones() as usize - 1)?
        } else {
            pairs().binary_search_by_key(&code, |pair| pair.code.get()).ok()?
        };
        Some(pairs().get(at)?.amount.get())
    }
}

impl Glyph {
    #[inline]
    pub(super) fn of(record: &GlyphRecord) -> Self {
        let [x, y, width, height] = record.area.map(|side| f32::from(side.get()));
        Self {
            letter: char::from_u32(record.code.get()).unwrap_or(char::REPLACEMENT_CHARACTER),
            advance: record.advance.get(),
            offset: record.offset.map(|by| by.get().into()),
            texture: record.sheet.get().into(),
            area: Rect { x, y, width, height },
        }
    }
}

impl fmt::Debug for Font<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "font {:?} ({} glyphs)", self.name(), self.glyphs.len())
    }
}
