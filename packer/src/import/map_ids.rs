//! Makes sure that each map's id, present or former, is no other map's or level's. Saves keep them in one list.

use std::borrow::Cow;
use std::collections::HashMap;

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::Map;
use pack_runtime::format::Span;
use pack_runtime::format::map::MapHeader;
use zerocopy::{FromBytes, IntoBytes};

use super::passes::Origin;
use super::product::Ready;
use crate::diagnostic::Diagnostic;

/// The names of the maps whose usual id another map has, as an export or a copy has. Each takes its name as its id.
pub fn displaced<'a>(maps: impl Iterator<Item = Origin<'a>>) -> Vec<(Origin<'a>, Diagnostic)> {
    let mut maps: Vec<_> = maps.filter_map(|origin| Some((origin, origin.product.form.map()?))).collect();
    maps.retain(|(_, map)| !has_chosen_id(map));
    // Tiled works in TMX, and exports JSON.
    maps.sort_by_key(|(origin, _)| origin.source.settings.extension != "tmx");
    let mut owners = HashMap::new();
    let displace = |(origin, map): (Origin<'a>, Map<'a>)| {
        let (id, name) = (map.id(), origin.name());
        let first = *owners.entry(id).or_insert(name);
        let help = "give one of them a string property `mton_id`, so that saves can't confuse them later, or \
                    leave a copy out with a rule that has `kind = \"ignore\"`";
        (first != name).then(|| {
            let message = format!("the id `{id}` is that of `{first}`, so saves know `{name}` by its name");
            (origin, Diagnostic::warning(message).with_help(help).in_file(&origin.source.path))
        })
    };
    maps.into_iter().filter_map(displace).collect()
}

fn has_chosen_id(map: &Map) -> bool {
    map.property("mton_id").and_then(|it| it.as_str()).is_some_and(|id| !id.trim().is_empty())
}

pub fn with_id<'a>(map: &'a Ready, id: Option<&str>) -> Cow<'a, [u8]> {
    let (Some(id), Ok((header, _))) = (id, MapHeader::read_from_prefix(&map.payload)) else {
        return Cow::Borrowed(&map.payload);
    };
    let span = Span { offset: (map.payload.len() as u32).into(), count: (id.len() as u32).into() };
    let header = MapHeader { id: span, ..header };
    [header.as_bytes(), &map.payload[size_of::<MapHeader>()..], id.as_bytes()].concat().into()
}

/// Takes each map as it will be packed, and every product.
pub fn clashes<'a>(
    maps: impl Iterator<Item = (Origin<'a>, Map<'a>)>,
    products: impl Iterator<Item = Origin<'a>>,
) -> Vec<Diagnostic> {
    let (mut owners, mut errors) = (HashMap::new(), Vec::new());
    let mut report = |id: &str, map: Origin, other: Origin| {
        if errors.len() < MAX_DIAGNOSTICS {
            let help = "saves go by id, so rename one, give the map a string property `mton_id`, or leave a copy or a \
                        backup out with a rule that has `kind = \"ignore\"`";
            let message =
                format!("the id `{id}` of the map `{}` is also that of `{}`", map.name(), other.name());
            errors.push(Diagnostic::error(message).with_help(help).in_file(&map.source.path));
        }
    };
    for (origin, map) in maps {
        for id in [map.id()].into_iter().chain(map.former_ids()) {
            if let Some(first) = owners.insert(id, origin) {
                report(id, origin, first);
            }
        }
    }
    for origin in products.take_while(|_| !owners.is_empty()) {
        let Some(level) = origin.product.form.level() else { continue };
        for id in [level.view().id()].into_iter().chain(level.view().former_ids()) {
            owners.get(id).into_iter().for_each(|&map| report(id, map, origin));
        }
    }
    errors
}
