//! Level files that are in no pack, drawn with their project's sprites.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use level_tools::files::LevelSettings;
use level_tools::payload::encode;
use pack_runtime::{Level, Pack, Stack};

use super::drawing::level::Artist;
use super::drawing::{Drawing, contact_sheet};
use crate::build::{Build, Options};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::import::level_requests::Request;
use crate::import::levels::named::NamedFile;

/// `argument` is a file, a `file#id` or a folder. Its levels are read as a mod's if a `game` is given. Gives the
/// mistakes in the files too.
pub fn draw(
    argument: &Path,
    game: Option<&Pack>,
    options: &Options,
    scale: f32,
) -> Result<(Drawing, Vec<Diagnostic>)> {
    let (mut diagnostics, mut levels, mut projects) = (Vec::new(), Vec::new(), BTreeMap::new());
    for request in Request::all(&[argument.to_owned()], game, &mut diagnostics) {
        match NamedFile::read_over(&request.path, game).and_then(|named| Ok((named.parse()?, named))) {
            Ok((mut file, named)) => {
                let wanted =
                    request.select(&mut file, &mut diagnostics).into_iter().map(|at| &file.levels[at]);
                levels.extend(
                    wanted.map(|parsed| (encode(&parsed.level), named.root.clone(), parsed.legend.clone())),
                );
                projects.insert(named.root, named.source.settings.levels);
            }
            Err(error) => diagnostics.extend_from_slice(error.diagnostics()),
        }
    }
    if levels.is_empty() {
        if !diagnostics.iter().any(Diagnostic::is_error) {
            diagnostics.push(
                Diagnostic::error("it has no level to draw").with_help("write one in it").in_file(argument),
            );
        }
        return Err(Error::new(diagnostics));
    }
    let packs = projects
        .iter()
        .map(|(root, settings)| sprites_of(root, settings, game, options))
        .collect::<Result<Vec<_>>>()?;
    let artists = projects
        .iter()
        .zip(&packs)
        .map(|((root, settings), pack)| (root, Artist::new(pack, Arc::clone(settings))));
    let artists = BTreeMap::from_iter(artists);
    let subjects = levels
        .iter()
        .map(|(payload, root, legend)| (Level::from_payload(payload), &artists[root], &**legend));
    Ok((contact_sheet::draw(&Vec::from_iter(subjects), scale)?, diagnostics))
}

/// Builds only the sources of the table's textures, as far as the game lacks them.
fn sprites_of(
    root: &Path,
    settings: &LevelSettings,
    game: Option<&Pack>,
    options: &Options,
) -> Result<Stack> {
    let stack = game.cloned().into_iter().fold(Stack::new(), Stack::with);
    let names = settings
        .sprites
        .iter()
        .flat_map(|rule| &rule.textures)
        .filter(|name| stack.texture(name.as_str()).is_err());
    let only =
        Vec::from_iter(names.map(|name| name.rsplit_once('#').map_or(&**name, |(file, _)| file).to_owned()));
    if only.is_empty() {
        return Ok(stack);
    }
    let folder =
        tempfile::tempdir().map_err(|error| Diagnostic::io("make a folder for the sprites", &error))?;
    let path = folder.path().join("sprites.mton");
    Build(Options { source: Path::new(".").join(root), only: Some(only), ..options.clone() }).write(&path)?;
    Ok(stack.with(Pack::read(&path)?))
}
