//! Every level that can be played: the pack's, and then those of the files on the command line.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use pack_runtime::{Level, Pack};

use crate::args::Args;
use crate::groups::{self, Group};
use crate::loose::LooseFile;
use crate::proofs::Proofs;

pub struct Catalog {
    pack: Pack,
    files: Vec<LooseFile>,
    groups: Vec<Group>,
    pub proofs: RefCell<Proofs>,
}

impl Catalog {
    pub fn open(pack: &Pack, args: &Args) -> Result<Self> {
        let mut files: Vec<LooseFile> = Vec::new();
        for path in &args.files {
            let is_same = |other: &Path| other.canonicalize().ok() == path.canonicalize().ok();
            if !files.iter().any(|file| is_same(file.path())) {
                let file = LooseFile::open(path, taken_by(pack, &files))?;
                files.push(file);
            }
        }
        let mut catalog = Self { pack: pack.clone(), files, groups: Vec::new(), proofs: RefCell::default() };
        catalog.groups = groups::gather(catalog.named_levels());
        Ok(catalog)
    }

    /// Takes the place of the pack, whose ids the files' levels must keep clear of.
    pub fn set_pack(&mut self, pack: &Pack) {
        self.pack = pack.clone();
        self.read_files_from(0);
    }

    /// Reads the files that have been saved, and says whether there were any.
    pub fn follow_files(&mut self) -> bool {
        let first_saved = self.files.iter_mut().position(LooseFile::was_saved);
        first_saved.inspect(|&first| self.read_files_from(first)).is_some()
    }

    fn read_files_from(&mut self, first: usize) {
        for at in first..self.files.len() {
            let (earlier, rest) = self.files.split_at_mut(at);
            rest[0].read_again(taken_by(&self.pack, earlier));
        }
        self.groups = groups::gather(self.named_levels());
    }

    /// The first error in the files.
    pub fn mistake(&self) -> Option<&str> {
        self.files.iter().find_map(LooseFile::mistake)
    }

    /// In play order. A file's level doesn't know its own name.
    pub fn named_levels(&self) -> impl Iterator<Item = (&str, Level<'_>)> {
        self.pack.levels_in_play_order().map(|level| (level.name(), level)).chain(loose_levels(&self.files))
    }

    pub fn levels(&self) -> impl Iterator<Item = Level<'_>> {
        self.named_levels().map(|(_, level)| level)
    }

    pub fn par(&self, level: &Level) -> Option<u32> {
        self.proofs.borrow().par(level)
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The level with this id, now or before a rename, or else with this name.
    pub fn find(&self, id: &str) -> Option<Level<'_>> {
        let loose = || loose_levels(&self.files);
        let packed = |index| self.pack.level(index).ok();
        let by_id = self.pack.find_level_by_id(id).and_then(packed);
        by_id
            .or_else(|| loose().map(|(_, level)| level).find(|level| answers_to(level, id)))
            .or_else(|| loose().find(|&(name, _)| name == id).map(|(_, level)| level))
            .or_else(|| self.pack.find_level(id).and_then(packed))
    }

    /// Where a level comes in play order, from 0.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        let wanted = self.find(id)?;
        self.levels().position(|level| level.id() == wanted.id() && level.name() == wanted.name())
    }

    /// What the level at this place is headed with.
    pub fn caption(&self, place: usize, title: &str) -> String {
        let group = self.groups.iter().find(|group| group.places.contains(&place));
        group.map_or_else(|| title.to_owned(), |group| group.caption(place, title))
    }

    /// The level that `--level` names, or else the first of the files.
    pub fn asked_for(&self, args: &Args) -> Result<Option<Level<'_>>> {
        let Some(id) = &args.level else {
            return Ok(loose_levels(&self.files).next().map(|(_, level)| level));
        };
        let missing =
            || format!("{}: no level has the id `{id}`; `--status` lists them", args.pack.display());
        self.find(id).with_context(missing).map(Some)
    }
}

pub fn answers_to(level: &Level, id: &str) -> bool {
    level.id() == id || level.former_ids().any(|former| former == id)
}

fn loose_levels(files: &[LooseFile]) -> impl Iterator<Item = (&str, Level<'_>)> {
    files.iter().flat_map(LooseFile::levels)
}

fn taken_by(pack: &Pack, files: &[LooseFile]) -> impl Fn(&str) -> bool {
    let ids = loose_levels(files).flat_map(|(_, level)| level.former_ids().chain([level.id()]));
    let ids: HashSet<&str> = ids.collect();
    move |id| ids.contains(id) || pack.find_level_by_id(id).is_some()
}
