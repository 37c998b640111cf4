//! What the rules decide for one source. Settings that don't apply to its kind are off.
//!
//! They are serialised only to be hashed, into keys.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use level_tools::files::{LevelForm, LevelSettings};
use pack_runtime::PixelFormat;
use pack_runtime::format::Chain;
use serde::Serialize;

use super::converter::Converter;
use super::place::RulePlace;
use super::sizing::{Resize, Sizing};
use super::text::TextSettings;
use crate::diagnostic::Excerpt;

pub const OUTLINE_EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum SourceKind {
    Texture,
    Sound,
    Levels(LevelForm),
    Sheet,
    /// Exported JSON, with a texture for each frame.
    Sprites,
    Map,
    Strings,
    Font,
    /// A font that stays a font file.
    Subset,
    Blob,
    #[default]
    Ignore,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Settings {
    pub kind: SourceKind,
    /// Whether a rule gave the kind, which is otherwise only what its name suggests.
    pub is_kind_given: bool,
    /// The file's, or its converter's result's, in lower case. It promises a format.
    pub extension: String,
    /// It is hashed once it is found, with its program.
    #[serde(skip)]
    pub converter: Option<Arc<Converter>>,
    pub picture: PictureSettings,
    pub grid: GridSettings,
    pub sound: SoundSettings,
    /// Of strings and fonts.
    pub text: Option<Box<TextSettings>>,
    /// Hashed only for level files.
    #[serde(skip)]
    pub levels: Arc<LevelSettings>,
    pub compress: Option<Effort>,
    /// Whether the asset's name lacks the file's last extension.
    pub drops_extension: bool,
    /// By the build's profile. Generated keys still name it.
    pub is_left_out: bool,
    /// Of a map: a hash of the names of the projects and worlds that may speak of it. Of levels: one of their rules' code.
    pub context: u128,
    /// A hash of how its own folder's rules for it are written, which no version of the packer changes.
    #[serde(skip)]
    pub as_written: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PictureSettings {
    pub atlas: Option<(Arc<AtlasSettings>, Arc<RulePlace>)>,
    /// Those that maps' tilesets show as clear.
    pub clear_colors: Vec<[u8; 3]>,
    pub bleed: bool,
    pub premultiply: bool,
    pub trim: bool,
    /// Whether a sprite that is too big for a page stays a plain texture.
    pub is_loose_if_oversize: bool,
    pub pivot: Option<[f32; 2]>,
    pub nine_slice: Option<[u32; 4]>,
    pub sizing: Sizing,
    pub filter: Filter,
    pub mips: bool,
    #[serde(serialize_with = "by_name")]
    pub format: PixelFormat,
    /// The last rule that set `format`.
    pub format_rule: Arc<RulePlace>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Filter {
    #[default]
    Smooth,
    Nearest,
}

/// How hard compression tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Effort {
    Quick,
    Best,
}

/// How a loose texture or a page is laid out for the GPU. The default is one level of RGBA8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Storage {
    pub format: PixelFormat,
    /// What makes the smaller levels, if there are any.
    pub mips: Option<Filter>,
}

fn by_name<S: serde::Serializer>(format: &PixelFormat, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(format.as_str())
}

impl SourceKind {
    pub fn is_font(self) -> bool {
        matches!(self, Self::Font | Self::Subset)
    }

    pub fn is_text(self) -> bool {
        self == Self::Strings || self.is_font()
    }

    pub fn level_form(self) -> Option<LevelForm> {
        if let Self::Levels(form) = self { Some(form) } else { None }
    }
}

impl Settings {
    pub fn text(&self) -> &TextSettings {
        static NONE: LazyLock<TextSettings> = LazyLock::new(TextSettings::default);
        self.text.as_deref().unwrap_or(&NONE)
    }

    /// Whether its name promises a font that is drawn from outlines.
    pub fn has_outlines(&self) -> bool {
        OUTLINE_EXTENSIONS.contains(&&*self.extension)
    }

    /// Whether its name promises a BMFont file, if it is a font.
    pub fn is_bmfont(&self) -> bool {
        ["fnt", "xml"].contains(&&*self.extension)
    }

    /// Whether it is the JSON that goes with an exported picture.
    pub fn is_export(&self) -> bool {
        self.kind == SourceKind::Sprites || self.kind == SourceKind::Sheet && self.extension == "json"
    }

    /// Whether a picture that turns out to be animated becomes a sheet of its frames.
    pub fn takes_own_frames(&self) -> bool {
        match self.kind {
            SourceKind::Texture => !self.is_kind_given,
            SourceKind::Sheet => self.grid.cell.is_none() && !self.is_export(),
            _ => false,
        }
    }
}

impl PictureSettings {
    pub fn storage(&self) -> Storage {
        Storage { format: self.format, mips: self.mips.then_some(self.filter) }
    }

    /// With the pivot and the borders where they are in the resized picture.
    pub fn resized(&self, resize: Resize) -> Self {
        Self {
            pivot: self.pivot.map(|pivot| resize.point(pivot)),
            nine_slice: self.nine_slice.map(|borders| resize.borders(borders)),
            ..self.clone()
        }
    }
}

impl Storage {
    pub fn is_plain(self) -> bool {
        self == Self::default()
    }

    pub fn chain(self, size: [u32; 2]) -> Chain {
        Chain { format: self.format, size, levels: self.mips.map_or(1, |_| Chain::full_length(size)) }
    }
}

/// How a picture is cut into a sheet.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GridSettings {
    pub cell: Option<([u32; 2], Arc<RulePlace>)>,
    pub margin: u32,
    pub spacing: u32,
    /// Whether it is one frame of a sheet, by the number that its name ends in.
    pub is_sequence: bool,
    pub frame_ms: Option<u32>,
    pub animations: Arc<Vec<GridAnimation>>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct GridAnimation {
    pub name: String,
    /// Each is the first and the last of a run of frames, which may go downward.
    pub runs: Vec<[u32; 2]>,
    pub frame_ms: Option<u32>,
    pub repeat: u16,
    /// Bits, as a sheet stores them.
    pub direction: u8,
    /// Where it is written.
    #[serde(skip)]
    pub excerpt: Excerpt,
}

impl GridAnimation {
    pub fn frames(&self) -> impl Iterator<Item = u32> {
        let run = |&[from, to]: &[u32; 2]| {
            (0..=from.abs_diff(to)).map(move |by| if from < to { from + by } else { from - by })
        };
        self.runs.iter().flat_map(run)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SoundSettings {
    pub codec: Codec,
    pub stream: bool,
    /// Whether it is streamed if it is Vorbis already, and that is smaller.
    pub may_stream: bool,
    pub sample_rate: Option<u32>,
    pub channels: Option<u32>,
    /// Vorbis's, from -1 to 10.
    pub quality: Option<f32>,
    /// `None` leaves the file's own.
    pub looping: Option<(Looping, Arc<RulePlace>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Looping {
    Never,
    Whole,
    /// In the source's frames.
    Frames(Range<u64>),
}

impl SoundSettings {
    /// Whether a source in this form has to be mixed or resampled.
    pub fn changes_samples(&self, channels: u16, sample_rate: u32) -> bool {
        self.channels.is_some_and(|it| it != u32::from(channels))
            || self.sample_rate.is_some_and(|it| it != sample_rate)
    }

    /// Whether a Vorbis source in this form is streamed as it is.
    pub fn keeps_vorbis(&self, channels: u16, sample_rate: u32) -> bool {
        (self.stream || self.may_stream)
            && self.quality.is_none()
            && !self.changes_samples(channels, sample_rate)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Codec {
    #[cfg_attr(feature = "symphonia", default)]
    Symphonia,
    #[cfg_attr(not(feature = "symphonia"), default)]
    Lewton,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct AtlasSettings {
    pub name: String,
    pub page_size: u32,
    pub padding: u32,
    /// How many levels after the first keep sprites apart, on pages that have mips.
    pub clean_mips: u32,
}

impl AtlasSettings {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), page_size: 2048, padding: 2, clean_mips: 3 }
    }
}
