//! Whether each translation fits the room that pack.toml gives its string.

use std::collections::{BTreeMap, HashMap, HashSet};

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::{Font, Kind};

use super::originals::Originals;

use super::passage::Passage;
use super::texts::Texts;
use crate::config::TextBox;
use crate::diagnostic::{Diagnostic, counted};
use crate::import::placeholders::short;

pub fn check<'a>(texts: &Texts<'a>, originals: &Originals<'a>, is_whole: bool) -> Vec<Diagnostic> {
    let fonts = texts
        .products()
        .filter_map(|it| Some((it.name(), Font::from_payload(it.product.form.payload_of(Kind::Font)?))));
    let fonts =
        HashMap::<&str, Font>::from_iter(texts.mounted.fonts().map(|font| (font.name(), font)).chain(fonts));
    let (mut found, mut boxes, mut used, mut seen) =
        (Vec::new(), BTreeMap::new(), HashSet::new(), HashSet::new());
    for (origin, file) in texts.files() {
        let own = HashMap::<&str, &TextBox>::from_iter(
            origin.source.settings.text().boxes.iter().map(|it| (&*it.id, it)),
        );
        boxes.extend(own.values().map(|&room| ((room.excerpt.line, room.excerpt.column), room)));
        for (at, entry) in file.entries().enumerate().take_while(|_| !own.is_empty()) {
            let is_meant =
                |room: &&&TextBox| room.context.is_none() || room.context.as_deref() == entry.context();
            let Some(room) = own.get(entry.id()).filter(is_meant) else { continue };
            used.insert(&room.id);
            let Some(font) = fonts.get(&*room.font) else { continue };
            let is_first = seen.insert(entry.key());
            let sources = originals.drawn_ids(entry).filter(|_| is_first);
            for text in entry.forms().chain(sources).take(MAX_DIAGNOSTICS.saturating_sub(found.len())) {
                let passage = Passage { text, origin: Some(origin), entry: Some(at) };
                found.extend(
                    misfit(text, room, font)
                        .map(|error| passage.blame(error).with_excerpt(room.excerpt.clone())),
                );
            }
        }
    }
    for room in boxes.into_values().filter(|_| is_whole) {
        let mistake = if !fonts.contains_key(&*room.font) {
            let names = Vec::from_iter(
                BTreeMap::from_iter(&fonts).into_keys().take(10).map(|name| format!("`{name}`")),
            );
            let help = if names.is_empty() {
                "give a font `kind = \"font\"`".to_owned()
            } else {
                format!("the fonts are: {}", names.join(", "))
            };
            Diagnostic::error(format!("there is no font called `{}`", room.font)).with_help(help)
        } else if !used.contains(&room.id) && texts.mounted.all_strings().len() == 0 {
            Diagnostic::warning(format!("no string has the id `{}`", short(&room.id)))
                .with_help("correct it, or remove its box")
        } else {
            continue;
        };
        found.push(mistake.with_excerpt(room.excerpt.clone()));
    }
    found
}

fn misfit(text: &str, room: &TextBox, font: &Font) -> Option<Diagnostic> {
    let width = room.width as f32;
    let lines = font.lines(text, width).count();
    let message = if room.lines == 1 && !text.trim_end().contains('\n')
        || font.measure(text, width)[0] > width
    {
        let needed = Some(font.measure(text, f32::INFINITY)[0]).filter(|&needed| needed > width)?;
        format!("`{}` is {} pixels wide, and doesn't fit its box of {width}", short(text), needed.ceil())
    } else if lines > room.lines as usize {
        format!(
            "`{}` takes {}, and doesn't fit its box of {}",
            short(text),
            counted(lines, "line"),
            room.lines
        )
    } else {
        // Chinese and Japanese break anywhere, but another word must not be cut.
        let mut words = text
            .split(|letter: char| !letter.is_alphanumeric() || ('\u{2e80}'..'\u{ac00}').contains(&letter));
        let long = words.find(|word| font.lines(word, width).nth(1).is_some())?;
        format!("the word `{}` doesn't fit its box of {width}", short(long))
    };
    Some(Diagnostic::error(message).with_help("shorten it, or give it more room"))
}
