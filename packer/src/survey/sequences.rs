//! Sheets whose frames are pictures in files of their own, such as `run_0.png` and `run_1.png`.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use pack_runtime::Pack;

use super::keys;
use crate::diagnostic::Diagnostic;
use crate::import::sheet::{self, Sheet, USUAL_FRAME_MS};
use crate::import::{Form, Imported, Origin, Product, Source};
use crate::process::picture;
use crate::source::names::{fold_case, without_extension};

/// The sheet that a picture of this name is a frame of, and its number there. `run/0.png` is of the sheet `run`.
pub fn place(name: &str) -> Option<(&str, u64)> {
    let stem = without_extension(name);
    let stem = stem.strip_suffix(')').unwrap_or(stem);
    let start = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let sheet = start.trim_end_matches(['_', '-', '.', ' ', '(', '/']);
    Some((sheet, stem[start.len()..].parse().ok()?)).filter(|_| !sheet.is_empty())
}

/// Each as a source of its own, which has its first frame's path and settings.
pub fn sheets<'a>(
    products: impl Iterator<Item = Origin<'a>> + Clone,
    game: Option<&Pack>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(Source, Arc<Imported>)> {
    let mut sequences: BTreeMap<&str, Vec<(u64, Origin)>> = BTreeMap::new();
    let is_frame = |it: &Origin| it.source.settings.grid.is_sequence && it.product.name.is_none();
    for origin in products.clone().filter(is_frame).filter(|it| matches!(it.product.form, Form::Picture(_))) {
        if let Some((sheet, number)) = place(origin.name()) {
            sequences.entry(sheet).or_default().push((number, origin));
        } else if origin
            .name()
            .rsplit('/')
            .next()
            .is_some_and(|file| file.starts_with(|it: char| it.is_ascii_digit()))
        {
            let warning =
                Diagnostic::warning("it is in no sheet, since its name is not a sheet's and then a number");
            let help = "name it like `run_0.png` or `run/0.png`, or give it `sequence = false`";
            diagnostics.push(warning.with_help(help).in_file(&origin.source.path));
        }
    }
    let taken: HashSet<String> =
        products.take_while(|_| !sequences.is_empty()).map(|it| fold_case(it.name())).collect();
    let sheet = |(name, mut frames): (&str, Vec<(u64, Origin)>)| {
        frames.sort_by_key(|(number, _)| *number);
        let first = frames[0].1;
        let made = match taken.contains(&fold_case(name)) {
            true => {
                Err(Diagnostic::error(format!("its sheet would be called `{name}`, as another asset is"))
                    .with_help("rename one"))
            }
            false => payload(name, &frames, game),
        };
        let payload = made.map_err(|error| diagnostics.push(error.in_file(&first.source.path))).ok()?;
        let key = keys::of_bytes(&payload);
        let mut product = Product::new(Form::ready(pack_runtime::Kind::Sheet, payload));
        product.key = key;
        let source = Source::new(name.to_owned(), first.source.path.clone(), first.source.settings.clone());
        Some((
            source,
            Arc::new(Imported { hash: product.key, products: vec![product], ..Imported::default() }),
        ))
    };
    sequences.into_iter().filter_map(sheet).collect()
}

struct Frame<'a> {
    texture: &'a str,
    ms: u32,
    size: [u32; 2],
}

/// By number. A mod's frames join these, so that it can replace one alone.
fn frames_in_game<'a>(name: &str, game: &'a Pack) -> BTreeMap<u64, Frame<'a>> {
    let numbered = |frame: pack_runtime::Frame<'a>| {
        let (_, number) = place(frame.texture_name()).filter(|(sheet, _)| *sheet == name)?;
        let (texture, ms) = (frame.texture().ok()?, frame.duration().as_millis() as u32);
        Some((number, Frame { texture: frame.texture_name(), ms, size: [texture.width(), texture.height()] }))
    };
    game.sheet(name).iter().flat_map(|sheet| sheet.frames()).filter_map(numbered).collect()
}

fn payload(name: &str, frames: &[(u64, Origin)], game: Option<&Pack>) -> Result<Vec<u8>, Diagnostic> {
    if let Some([(number, one), (_, other)]) = frames.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let message = format!("`{}` and `{}` are both frame {number} of `{name}`", one.name(), other.name());
        return Err(Diagnostic::error(message).with_help("rename one, or give it `sequence = false`"));
    }
    let mut all = game.map(|game| frames_in_game(name, game)).unwrap_or_default();
    for &(number, origin) in frames {
        let Form::Picture(found) = origin.product.form else { continue };
        let ms = origin.source.settings.grid.frame_ms.unwrap_or(USUAL_FRAME_MS);
        all.insert(number, Frame { texture: origin.name(), ms, size: picture::sizes(origin, found).to });
    }
    sheet::check_total(all.len() as u64, 0)?;
    let mut sheet = Sheet { frame_ms: all.values().map(|frame| frame.ms).collect(), ..Sheet::default() };
    let order = format!("the frames of `{name}` count from 0, whatever its first file's number");
    let mut rules = Vec::from_iter(frames.iter().map(|(_, frame)| &frame.source.settings.grid));
    rules.dedup_by(|a, b| Arc::ptr_eq(&a.animations, &b.animations));
    rules.into_iter().try_for_each(|rule| sheet.add_animations(rule, &order))?;
    let size = [0, 1].map(|axis| all.values().map(|frame| frame.size[axis]).max().unwrap_or(0));
    let textures = all.values().map(|frame| frame.texture.to_owned());
    Ok(sheet.encode(&Vec::from_iter(textures), crate::config::Resize { from: size, to: size }))
}
