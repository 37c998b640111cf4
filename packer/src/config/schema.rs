//! `pack.toml` as it is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub decoder: Option<Spanned<Codec>>,
    pub rule: Vec<Rule>,
    pub atlas: BTreeMap<Spanned<String>, Atlas>,
    pub levels: Levels,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Codec {
    #[cfg_attr(feature = "symphonia", default)]
    Symphonia,
    #[cfg_attr(not(feature = "symphonia"), default)]
    Lewton,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    Texture,
    Sound,
    Levels,
    Sokoban,
    Editor,
    Blob,
    #[default]
    Ignore,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(rename = "match")]
    pub glob: Spanned<String>,
    pub kind: Option<SourceKind>,
    pub atlas: Option<AtlasChoice>,
    pub bleed: Option<bool>,
    pub premultiply: Option<bool>,
    pub compress: Option<bool>,
    pub stream: Option<bool>,
}

#[derive(PartialEq, Deserialize)]
#[serde(untagged, expecting = "`atlas` takes a name in quotes, or `false` to undo an earlier rule")]
pub enum AtlasChoice {
    Name(String),
    Flag(bool),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atlas {
    pub page_size: Option<Spanned<u32>>,
    pub padding: Option<Spanned<u32>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Levels {
    pub rules: NativeRules,
    pub legend: BTreeMap<Spanned<String>, Spanned<String>>,
    pub actors: BTreeMap<Spanned<String>, Actor>,
}

#[derive(Clone, Copy, Deserialize, Default)]
#[serde(rename_all = "lowercase")]
pub enum NativeRules {
    #[default]
    Slide,
    None,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Actor {
    pub code: Option<u8>,
    pub fields: Vec<Spanned<String>>,
}
