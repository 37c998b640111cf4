//! Checks what sources say of each other, and how they sit on the mounted packs.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use levels_text::limits::MAX_DIAGNOSTICS;
use pack_runtime::{Kind, Pack};

use crate::diagnostic::Diagnostic;
use crate::import::{Origin, Reference, Target};
use crate::source::names::fold_case;
use crate::source::text::without_place;

/// All that a reference may lead to.
pub struct Provided<'a> {
    root: &'a Path,
    mounted: &'a Pack,
    kinds: HashMap<&'a str, Kind>,
    by_folded_name: HashMap<String, &'a str>,
    level_ids: HashSet<&'a str>,
    /// The sheets each of whose frames is the whole of their picture.
    animated_pictures: HashSet<&'a str>,
    turned_pictures: HashSet<&'a str>,
    /// Sources that have errors of their own.
    failed: HashSet<&'a str>,
}

impl<'a> Provided<'a> {
    pub fn new(
        root: &'a Path,
        products: impl Iterator<Item = Origin<'a>>,
        failed: HashSet<&'a str>,
        mounted: &'a Pack,
    ) -> Self {
        let mut kinds: HashMap<_, _> = mounted.assets().map(|asset| (asset.name(), asset.kind())).collect();
        let mut level_ids = HashSet::new();
        let mut animated_pictures = HashSet::new();
        let mut turned_pictures = HashSet::new();
        for origin in products {
            kinds.insert(origin.name(), origin.product.form.kind());
            if origin.product.form.kind() == Kind::Sheet && origin.source.settings.takes_own_frames() {
                animated_pictures.insert(origin.name());
            }
            if origin.product.is_turned {
                turned_pictures.insert(origin.name());
            }
            if let Some(level) = origin.product.form.level() {
                level_ids.extend([level.view().id()].into_iter().chain(level.view().former_ids()));
            }
        }
        let by_folded_name = kinds.keys().map(|name| (fold_case(name), *name)).collect();
        Self { root, mounted, kinds, by_folded_name, level_ids, animated_pictures, turned_pictures, failed }
    }

    pub fn check(&self, Reference { target, if_missing }: &Reference) -> Option<Diagnostic> {
        let help = match target {
            Target::Asset(name) => self.help_with_name(name, None)?,
            Target::Texture(name) if self.kinds.get(&**name) == Some(&Kind::Sheet) => return None,
            Target::File(name) if self.root.join(name).exists() || self.kinds.contains_key(&**name) => {
                return None;
            }
            Target::File(_) => "choose the file again in the editor, or remove the mention".to_owned(),
            Target::Picture { name, .. }
                if self.turned_pictures.contains(&**name) && if_missing.is_error() =>
            {
                let error = Diagnostic::error(format!("the picture `{name}` has Exif data that turns it"));
                return Some(error.with_help(
                    "map editors disagree on which way up that is; export it again as a plain PNG",
                ));
            }
            Target::Picture { name, .. } if self.animated_pictures.contains(&**name) => return None,
            Target::Texture(name) | Target::Picture { name, .. } => {
                self.help_with_name(name, Some(Kind::Texture))?
            }
            Target::Sound(name) => self.help_with_name(name, Some(Kind::Sound))?,
            Target::Sheet(name) => self.help_with_name(name, Some(Kind::Sheet))?,
            Target::Blob(name) => self.help_with_name(name, Some(Kind::Blob))?,
            Target::Level(id)
                if self.level_ids.contains(&**id) || self.mounted.find_level_by_id(id).is_some() =>
            {
                return None;
            }
            Target::Level(id) => {
                let mut ids: Vec<&str> = self.level_ids.iter().copied().collect();
                ids.sort_unstable();
                let hint =
                    levels_text::Diagnostic::error("").help("give the id from a level's `[level id]` line");
                without_place(&hint.suggest(id, ids)).help()?.to_owned()
            }
        };
        Some(if_missing.clone().with_help(help))
    }

    /// `None` if all is well.
    fn help_with_name(&self, name: &str, wanted: Option<Kind>) -> Option<String> {
        let file = name.rsplit_once('#').map_or(name, |(file, _)| file);
        Some(match (self.kinds.get(name), self.by_folded_name.get(&fold_case(name))) {
            (Some(&kind), _) => {
                let wanted = wanted.filter(|&wanted| wanted != kind)?;
                format!("`{name}` is packed as a {kind}; give it a rule with `kind = \"{wanted}\"`")
            }
            _ if self.failed.contains(name) || self.failed.contains(file) => return None,
            (None, Some(other)) => {
                format!(
                    "the file is `{other}`; write its name in the same letter case, or it won't be found on Linux"
                )
            }
            _ if self.root.join(file).is_file() => {
                format!("`{file}` is there, but is not packed that way; check its rules in pack.toml")
            }
            _ => "restore the file, or correct the path; if another pack has it, name that with `--mount`; if the \
                  game doesn't need this source, give it a rule with `kind = \"ignore\"`"
                .to_owned(),
        })
    }
}

/// Warns of what will hide, or share a record with, something that the author may not have meant to.
pub fn clashes<'a>(products: impl Iterator<Item = Origin<'a>>, mounted: &Pack) -> Vec<Diagnostic> {
    let clash = |origin: Origin| {
        let (name, kind) = (origin.name(), origin.product.form.kind());
        let warning = match (mounted.find_asset(name), kind) {
            (Some(hidden), Kind::Sheet)
                if hidden.kind() == Kind::Texture && origin.source.settings.takes_own_frames() =>
            {
                return None;
            }
            (Some(hidden), _) if hidden.kind() != kind => Diagnostic::warning(format!(
                "`{name}` is a {kind} here, but hides a {} of a mounted pack",
                hidden.kind()
            ))
            .with_help(format!("rename it, or give it the rules of a {}", hidden.kind())),
            (None, _) => {
                let (id, _) = origin.product.form.id_and_hash()?;
                let other = mounted.asset_with_id(kind, id)?.name();
                let help = match kind {
                    Kind::Map => {
                        "give it a string property `mton_id` of its own, or that name to replace that map"
                    }
                    _ => "give it an id of its own, or put it in a file of that name to replace that level",
                };
                let message = format!("the {kind} id `{id}` is also that of `{other}` in a mounted pack");
                Diagnostic::warning(message).with_help(help)
            }
            _ => return None,
        };
        Some(warning.in_file(&origin.source.path))
    };
    products.filter_map(clash).take(MAX_DIAGNOSTICS).collect()
}
