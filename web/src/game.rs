//! What Cargo knows of the game.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use heck::ToKebabCase;
use serde::Deserialize;

pub struct Game {
    pub package: String,
    pub program: String,
    pub title: String,
    pub sources: PathBuf,
    /// The game starts on the first, and mounts the others as they come.
    pub packs: Vec<Pack>,
    pub usual_folder: PathBuf,
    /// miniquad's own folder, at the version that the game is built with.
    pub miniquad: PathBuf,
}

/// `[package.metadata.mton]`.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: Option<String>,
    sources: Option<PathBuf>,
    packs: Option<Vec<Pack>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    pub profile: Option<String>,
}

impl Game {
    pub fn find(name: Option<&str>) -> Result<Self> {
        let for_web = ["--filter-platform".into(), "wasm32-unknown-unknown".into()];
        let workspace =
            MetadataCommand::new().other_options(for_web).exec().context("run this in the game's folder")?;
        let mut members = workspace.workspace_packages().into_iter();
        let package = match name {
            Some(name) => members
                .find(|it| it.name == name)
                .with_context(|| format!("there is no package `{name}` here")),
            None => {
                (workspace.root_package().or_else(|| members.find(|it| it.metadata.get("mton").is_some())))
                    .context("give the name of the game's package")
            }
        }?;
        let manifest = &package.manifest_path;
        let dependency = |name: &str| {
            let found = workspace.packages.iter().find(|it| it.name == name).map(folder_of);
            found.with_context(|| {
                format!("{manifest}: the page needs a game that uses {name}; add that crate")
            })
        };
        dependency("macroquad-mton")?;
        let settings = Option::<Settings>::deserialize(&package.metadata["mton"])
            .with_context(|| format!("{manifest}: [package.metadata.mton] is wrong"))?
            .unwrap_or_default();
        let packs = settings.packs.unwrap_or_else(|| vec![Pack { name: "game.mton".into(), profile: None }]);
        for Pack { name, .. } in &packs {
            let is_plain = name.ends_with(".mton") && !name.contains(['/', '\\']);
            ensure!(is_plain, "{manifest}: {name:?} is no name for a pack; give one like \"music.mton\"");
        }
        let first_program = package.targets.iter().find(|target| target.is_bin()).map(|target| &target.name);
        let program = package.default_run.as_ref().or(first_program);
        let title = settings.title.unwrap_or_else(|| package.name.to_string());
        // Cargo has folders of its own there.
        let folder = Some(title.to_kebab_case())
            .filter(|it| !["", "debug", "doc", "release", "tmp", "web"].contains(&&**it));
        Ok(Self {
            package: package.name.to_string(),
            program: program
                .with_context(|| format!("{manifest}: it has no program; add a src/main.rs"))?
                .clone(),
            sources: folder_of(package).join(settings.sources.unwrap_or("assets".into())),
            usual_folder: workspace.target_directory.join(folder.unwrap_or("page".into())).into(),
            miniquad: dependency("miniquad")?,
            title,
            packs,
        })
    }
}

fn folder_of(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("").into()
}
