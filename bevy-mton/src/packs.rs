//! The stack that the game runs on, and what Bevy is told when it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bevy::asset::AssetPath;
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetWatcher};
use bevy::prelude::*;
use pack_runtime::{Asset, Change, Changes, Encoding, Kind, LiveStack, Pack, Stack};

use crate::files::{SharedFiles, path_of};
use crate::reader::PackReader;

/// The packs that assets come from.
///
/// ```no_run
/// # use bevy::prelude::*;
/// fn add_dlc(mut packs: ResMut<bevy_mton::Packs>) -> Result {
///     let stack = packs.stack().clone().with(bevy_mton::open("dlc.mton")?);
///     packs.set(stack);
///     Ok(())
/// }
/// ```
#[derive(Resource)]
pub struct Packs {
    stack: Stack,
    pub(crate) files: SharedFiles,
    /// Bevy gives this only if it watches for changes.
    events: Arc<OnceLock<async_channel::Sender<AssetSourceEvent>>>,
    live: Option<LiveStack>,
    untold: BTreeMap<PathBuf, Change>,
}

/// [`follow`] does the watching, so that it needs no thread.
struct Watcher;

impl AssetWatcher for Watcher {}

impl Packs {
    pub(crate) fn new(stack: Stack) -> Self {
        let files = SharedFiles::new(&stack);
        Self { stack, files, events: default(), live: None, untold: default() }
    }

    pub(crate) fn source(&self) -> AssetSourceBuilder {
        let (files, events) = (self.files.clone(), self.events.clone());
        AssetSourceBuilder::new(move || Box::new(PackReader(files.clone()))).with_watcher(move |sender| {
            events.set(sender).ok()?;
            Some(Box::new(Watcher))
        })
    }

    /// The stack, for reading it directly.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// Takes assets from this stack from now on. Those that are loaded and differ are loaded again.
    pub fn set(&mut self, stack: impl Into<Stack>) {
        let stack = stack.into();
        self.live = self.events.get().map(|_| LiveStack::new(stack.clone()));
        self.show(self.live.as_ref().map_or(stack, |live| live.stack().clone()));
    }

    /// Mounts what `packer watch` has already written, before anything is loaded.
    pub(crate) fn start_watching(&mut self) {
        if self.events.get().is_some() {
            self.set(self.stack.clone());
            self.untold.clear();
        }
    }

    fn show(&mut self, stack: Stack) {
        for (file, change) in changed_files(&self.stack, &stack) {
            // Only `Added` makes Bevy load both the file and its folder again.
            let known = self.untold.entry(file).or_insert(change);
            *known = if *known == change { change } else { Change::Added };
        }
        self.files.set(&stack);
        self.stack = stack;
    }
}

pub fn follow(mut resource: ResMut<Packs>, server: Res<AssetServer>) {
    let packs = resource.bypass_change_detection();
    if let Some(live) = &mut packs.live {
        match live.poll() {
            Ok(Some(_)) => {
                let stack = live.stack().clone();
                resource.show(stack);
            }
            Ok(None) => {}
            Err(error) => error!("{error}"),
        }
    }
    let packs = resource.bypass_change_detection();
    for (file, change) in std::mem::take(&mut packs.untold) {
        match (packs.events.get(), change) {
            (Some(events), Change::Added) => _ = events.try_send(AssetSourceEvent::AddedAsset(file)),
            (Some(events), Change::Removed) => _ = events.try_send(AssetSourceEvent::RemovedAsset(file)),
            (Some(events), _) => _ = events.try_send(AssetSourceEvent::ModifiedAsset(file)),
            (None, Change::Removed) => {}
            (None, _) => server.reload(AssetPath::from_path_buf(file)),
        }
    }
}

fn changed_files(old: &Pack, new: &Pack) -> Vec<(PathBuf, Change)> {
    let changes = Changes::between(old, new);
    let file = |asset: Asset| path_of(&asset).path().to_owned();
    let mut files = Vec::new();
    for changed in changes.assets() {
        let asset = new.find_asset(&changed.name).or_else(|| old.find_asset(&changed.name));
        files.extend(asset.map(|asset| (file(asset), changed.change)));
        files.extend(changed.name.strip_suffix(".meta").map(|name| (name.into(), Change::Changed)));
    }
    // A map draws from textures wherever they lie, and a sprite that hasn't changed may have moved.
    let has_new_textures = changes.assets().iter().any(|changed| changed.kind == Kind::Texture);
    let is_affected = |asset: &Asset| match asset.kind() {
        Kind::Map | Kind::Font => has_new_textures || changes.pages_changed(),
        Kind::Level => changes.levels_reordered(),
        _ => changes.pages_changed() && asset.encoding() == Encoding::Atlas,
    };
    let pages = new.pages().map(|page| page.asset()).filter(|_| changes.pages_changed());
    files.extend(new.assets().filter(is_affected).chain(pages).map(|asset| (file(asset), Change::Changed)));
    // A file that has lost one of its parts is still there.
    let kept: BTreeSet<PathBuf> = [Kind::Level, Kind::Map, Kind::Strings, Kind::Font]
        .into_iter()
        .flat_map(|kind| new.entries(kind))
        .map(file)
        .collect();
    for (file, change) in &mut files {
        if *change == Change::Removed && kept.contains(file) {
            *change = Change::Changed;
        }
    }
    files
}
