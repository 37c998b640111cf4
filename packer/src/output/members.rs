//! What generated code needs to know of each asset, whether the pack has it or a profile has left it out.

use pack_runtime::format::NAMED_KINDS;
use pack_runtime::format::font::is_sheet_name;
use pack_runtime::format::sheet::{animation_names, slice_names};
use pack_runtime::{Kind, Level, Pack};

use crate::import::Form;
use crate::source::names::{natural_key, without_extension};
use crate::survey::LeftOut;

pub struct Member<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// `None` if it is left out.
    pub index: Option<u32>,
    /// A level's or a map's.
    pub id: Option<&'a str>,
    /// What its constant is called, unless another's would be too.
    pub short_label: String,
    /// A sheet's.
    pub animations: Vec<&'a str>,
    pub slices: Vec<&'a str>,
    file: &'a str,
}

/// In the order of a pack that has them all.
pub fn members<'a>(pack: &'a Pack, left_out: &'a [LeftOut]) -> Vec<Member<'a>> {
    let mut members = Vec::new();
    for asset in NAMED_KINDS.into_iter().flat_map(|kind| pack.entries(kind)) {
        let (kind, index, name) = (asset.kind(), asset.index(), asset.name());
        let level = (kind == Kind::Level).then(|| pack.level(index).ok()).flatten();
        let sheet = (kind == Kind::Sheet).then(|| asset.stored_bytes().ok()).flatten();
        let short_label = short_label(kind, name, asset.file(), level);
        members.push(Member {
            kind,
            name,
            index: Some(index),
            id: asset.id(),
            short_label,
            animations: distinct(sheet.into_iter().flat_map(animation_names)),
            slices: distinct(sheet.into_iter().flat_map(slice_names)),
            file: asset.file(),
        });
    }
    for LeftOut { file, name, kind, form } in left_out {
        let level = form.as_ref().and_then(Form::level).map(|level| level.view());
        let sheet = form.as_ref().and_then(|form| form.payload_of(Kind::Sheet));
        let id = form.as_ref().and_then(Form::id_and_hash).map(|(id, _)| id);
        let short_label = short_label(*kind, name, file, level);
        members.push(Member {
            kind: *kind,
            name,
            index: None,
            id,
            short_label,
            animations: distinct(sheet.into_iter().flat_map(animation_names)),
            slices: distinct(sheet.into_iter().flat_map(slice_names)),
            file,
        });
    }
    // These come and go with the translations, and code has no need to name them.
    members.retain(|member| {
        member.kind != Kind::Strings && !(member.kind == Kind::Texture && is_sheet_name(member.name))
    });
    if !left_out.is_empty() {
        members.sort_by_cached_key(|member| natural_key(member.file));
    }
    members
}

/// A native level goes by its id, which survives a move to another file.
fn short_label(kind: Kind, name: &str, file: &str, level: Option<Level>) -> String {
    let part = name.strip_prefix(file).and_then(|rest| rest.strip_prefix('#'));
    match (level, part) {
        (Some(level), Some(position)) if level.rules() == levels_text::sokoban::RULES => {
            format!("{}_{position}", without_extension(file))
        }
        (Some(level), _) => level.id().to_owned(),
        (None, Some(part)) if matches!(kind, Kind::Map | Kind::Font) => {
            format!("{} {part}", without_extension(file))
        }
        (None, Some(sprite)) if sprite.parse::<u32>().is_err() => {
            format!("{} {}", without_extension(file), without_extension(sprite))
        }
        // A frame keeps its extension, so that it never takes the short name from a picture beside its sheet.
        (None, Some(_)) => name.to_owned(),
        (None, None) => without_extension(name).to_owned(),
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
