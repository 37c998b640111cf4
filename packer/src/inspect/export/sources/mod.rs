//! A pack back to a source folder that builds into the same assets under the same names.

mod aseprite;
mod ldtk;
mod links;
mod pictures;
mod rules;
mod scaled;
mod tmx;

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::Path;

use crate::inspect::kinds::font::bmfont;
use pack_runtime::format::font::is_sheet_name;
use pack_runtime::{Asset, Encoding, Font, Kind, Map, Pack, View};
use pictures::Pictures;
use rules::Rules;

use super::folder::Folder;
use super::levels;
use super::select::{level_files, select};
use crate::build::{Options, Pipeline};
use crate::config;
use crate::diagnostic::{Diagnostic, Failure, Result, over_limit};
use crate::inspect::lookup::PackFile;
use crate::inspect::said::Said;
use crate::inspect::subject::Inspect;
use crate::inspect::wav;
use crate::limits::MAX_CONFIG_FILE;
use crate::plan::Plan;
use crate::source::names::{self, fold_case};
use crate::survey::Memory;

struct Sources<'a> {
    folder: Folder<'a>,
    rules: Rules,
    /// The names that no further file may have, with their case folded.
    files: HashSet<String>,
}

pub fn extract_sources(
    pack: &Pack,
    file: &PackFile,
    into: &Path,
    names: &[String],
    overwrite: bool,
) -> Result<Said> {
    let mut assets = select(pack, &file.path, names)?;
    let folder = Folder::create(into, [].into_iter(), file.guard(), overwrite)?;
    // A map measures its pictures' files, and goes by the size that it states only if there is none of that name.
    let files = pack.maps().flat_map(|map| scaled::files_of(map, pack)).map(fold_case).collect();
    let mut sources = Sources { folder, rules: Rules::default(), files };
    // A sheet of numbered pictures is those files, and a rule.
    let mut sequence_keys = HashMap::new();
    let is_sequence =
        |it: &mut Asset| it.kind() == Kind::Sheet && pack.sheet(it.index()).is_ok_and(pictures::is_sequence);
    let sequences: Vec<Asset> = assets.extract_if(.., is_sequence).collect();
    for sheet in sequences.iter().flat_map(|asset| pack.sheet(asset.index())) {
        sequence_keys
            .extend(sheet.frames().map(|it| (it.texture_name(), pictures::sequence_keys(sheet, it))));
    }
    let chosen: HashSet<&str> = assets.iter().map(Asset::name).collect();
    assets.extend(
        pack.assets().filter(|it| sequence_keys.contains_key(it.name()) && !chosen.contains(it.name())),
    );
    let sheets: HashSet<&str> =
        assets.iter().filter(|it| it.kind() == Kind::Sheet).map(Asset::name).collect();
    assets.retain(|asset| asset.kind() != Kind::Texture || !sheets.contains(asset.file()));
    assets.retain(|asset| asset.kind() != Kind::Texture || !is_sheet_name(asset.name()));
    // A name must choose its file before any name that the file's could be.
    assets.sort_by_key(|asset| asset.file().len());

    let (mut pictures, mut declarations) = (Pictures::default(), levels::Declarations::of(pack));
    let mut level_files = level_files(pack, &assets);
    // A project's levels refer to each other, so one brings the rest.
    let mut projects: HashMap<&str, Vec<_>> = HashMap::new();
    for map in pack.maps().filter(Map::is_from_ldtk) {
        projects.entry(map.asset().map_or("", |asset| asset.file())).or_default().push(map);
    }
    let textures = assets
        .iter()
        .filter(|it| it.kind() == Kind::Texture || it.kind() == Kind::Sheet)
        .map(Asset::file)
        .collect();
    let maps = assets.iter().filter(|it| it.kind() == Kind::Map).flat_map(|it| pack.map(it.index()));
    let maps = maps.filter(Map::is_from_ldtk);
    sources.folder.errors.extend(maps.flat_map(|map| links::check_sizes(pack, map, &textures).err()));
    for &asset in &assets {
        match asset.view() {
            Err(error) => sources.folder.errors.push(error.into()),
            Ok(View::Texture(texture)) => {
                let keys =
                    pictures.keys(&[texture]) + sequence_keys.get(asset.name()).map_or("", String::as_str);
                sources.write(asset.name(), "png", keys, |out| pictures.write_png(texture, out));
            }
            Ok(View::Sheet(sheet)) => match pictures.plan_sheet(sheet) {
                Ok(plan) => sources.write(asset.name(), plan.extension, plan.keys.clone(), |out| {
                    pictures.write_sheet(&plan, out)
                }),
                Err(error) => sources.folder.errors.push(error),
            },
            Ok(View::Sound(sound)) if asset.encoding() == Encoding::Streamed => {
                sources.write(asset.name(), "ogg", "stream = true\n".to_owned(), |out| {
                    asset.verify()?;
                    Ok(out.write_all(sound.to_ogg()?.as_slice())?)
                });
            }
            Ok(View::Sound(sound)) => sources.write(asset.name(), "wav", String::new(), |out| {
                asset.verify()?;
                wav::write(sound, out)
            }),
            Ok(View::Blob(blob)) => {
                let keys = format!("kind = \"blob\"\n{}", rules::compression(asset));
                sources.write(asset.name(), &names::extension(asset.name()), keys, |out| {
                    asset.verify()?;
                    blob.write(out)
                });
            }
            Ok(View::Level(_)) => {
                let Some(levels) = level_files.remove(asset.file()) else { continue };
                sources.write(asset.file(), levels::extension(pack, &levels), String::new(), |out| {
                    Ok(out.write_all(levels::text(pack, &levels, &mut declarations)?.as_bytes())?)
                });
            }
            Ok(View::Map(map)) if map.is_from_ldtk() => {
                let Some(maps) = projects.remove(asset.file()) else { continue };
                sources
                    .write(asset.file(), "ldtk", String::new(), |out| ldtk::write(asset.file(), &maps, out));
            }
            Ok(View::Map(map)) => sources.write(asset.name(), "tmx", String::new(), |out| {
                asset.verify()?;
                Ok(out.write_all(tmx::text(map)?.as_bytes())?)
            }),
            Ok(View::Strings(strings)) => {
                let keys = format!(
                    "kind = \"strings\"\n{}",
                    if strings.is_source() { "source = true\n" } else { "" }
                );
                sources.write(asset.name(), "po", keys, |out| {
                    asset.verify()?;
                    strings.export(&mut Default::default(), out)
                });
            }
            Ok(View::Font(font)) => sources.write_font(asset, font, &mut pictures),
            Ok(View::Page(_)) => {}
        }
    }
    let tables = pictures.atlas_tables(pack)
        + &declarations.to_config().map_or_else(String::new, |it| format!("\n{it}"));
    let mut text = format!("{}{}{tables}", config::name_lines(into), sources.rules.to_toml());
    // A file that was kept may be one that has been edited.
    if sources.folder.errors.is_empty() {
        text += &as_extracted(pack, into, &text, &sources.files).unwrap_or_default();
    }
    sources.folder.write(config::FILE_NAME, None, |out| {
        if text.len() as u64 > MAX_CONFIG_FILE {
            let message =
                format!("for so many assets it would be {}", over_limit(text.len() as u64, MAX_CONFIG_FILE));
            let help = "name the assets that you will edit, and extract those into an empty folder";
            return Err(Diagnostic::error(message).with_help(help).into());
        }
        Ok::<_, Failure>(out.write_all(text.as_bytes())?)
    });
    Ok(sources.folder.finish())
}

/// The table by which a build with `--mount` knows the assets that have not been edited since.
fn as_extracted(pack: &Pack, folder: &Path, config: &str, files: &HashSet<String>) -> Option<String> {
    let options =
        Options { source: folder.to_owned(), config: Some(config.to_owned()), ..Options::default() };
    let mut survey = Pipeline::start(&options, None).ok()?.survey(&Memory::default()).ok()?;
    let is_written = |path: &Path| {
        let name =
            path.strip_prefix(folder).map(|it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        name.is_ok_and(|name| files.contains(&fold_case(&name)))
    };
    survey.sources.retain(|(source, _)| is_written(&source.path));
    let last_object_id = |name: &str| {
        let map = pack.map(name).ok().filter(|map| !map.is_from_ldtk())?;
        let ids = map.objects().filter_map(|object| object.id().parse::<u32>().ok());
        Some(format!(" {}", ids.max().unwrap_or(0)))
    };
    let line = |(name, key)| {
        format!("{} = \"{key:032x}{}\"\n", rules::key(name), last_object_id(name).unwrap_or_default())
    };
    let lines = Plan::keys_of(&survey).into_iter().map(line);
    let comment = "# With `--mount`, an asset that is still as it was extracted stays out of the pack. Leave this as it is.";
    Some(format!("\n{comment}\n[extracted]\n{}", lines.collect::<String>()))
}

impl Sources<'_> {
    /// As a BMFont file and its pages.
    fn write_font<'a>(&mut self, asset: Asset, font: Font<'a>, pictures: &mut Pictures<'a>) {
        let textures = match asset.verify().and_then(|()| font.textures().collect::<Result<Vec<_>, _>>()) {
            Ok(textures) => textures,
            Err(error) => return self.folder.errors.push(error.into()),
        };
        let mut pages = Vec::new();
        for &texture in &textures {
            let file = format!("{}.png", texture.name());
            self.files.insert(fold_case(&file));
            self.folder.write(&file, None, |out| pictures.write_png(texture, out));
            pages.extend(file.rsplit('/').next().map(str::to_owned));
        }
        let languages = Some(Vec::from_iter(font.languages())).filter(|all| all != &["*"]);
        let languages =
            languages.map(|all| format!("languages = {}\n", toml::Value::from(all))).unwrap_or_default();
        let keys = format!("kind = \"font\"\n{languages}{}", pictures.keys(&textures));
        self.write(asset.name(), "fnt", keys, |out| Ok(out.write_all(bmfont(font, &pages).as_bytes())?));
    }

    /// `keys` are the lines of the rule that the file needs.
    fn write(
        &mut self,
        name: &str,
        extension: &str,
        mut keys: String,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) {
        let mut file = name.to_owned();
        if names::extension(name) != extension || self.files.contains(&fold_case(name)) {
            file = format!("{name}.{}", if extension.is_empty() { "bin" } else { extension });
            keys += "drop_extension = true\n";
        }
        self.files.insert(fold_case(&file));
        self.folder.write(&file, None, fill);
        self.rules.add(file, keys);
    }
}
