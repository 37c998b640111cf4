//! Laying players' packs over the game's.

use std::fmt::Display;

use anyhow::Result;
use pack_runtime::{Pack, Stack};

use crate::args::Args;

pub struct Mods {
    pub stack: Stack,
    /// What to tell the player.
    pub left_out: Vec<String>,
}

impl Mods {
    pub fn mount(pack: Pack, args: &Args) -> Self {
        let mut stack = Stack::from(pack);
        let mut errors = stack.mount_folder(args.pack.with_file_name("mods"));
        errors.extend(args.mount.iter().filter_map(|path| stack.mount(path).err()));
        let mut mods = Self { stack, left_out: Vec::new() };
        errors.into_iter().for_each(|error| mods.leave_out(error));
        mods
    }

    /// Leaves out each mod that makes `check` fail where it passed without.
    pub fn keep_passing(&mut self, check: impl Fn(&Pack) -> Result<()>) {
        while check(&self.stack).is_err() {
            let packs = self.stack.packs();
            let failure = |place| Some((place, check(&Stack::from_iter(packs[..=place].to_vec())).err()?));
            let Some((place @ 1.., error)) = (0..packs.len()).find_map(failure) else { return };
            let path = packs[place].path().map(|path| path.display().to_string());
            self.leave_out(format_args!("{}: {error:#}", path.unwrap_or_default()));
            self.stack.unmount(place);
        }
    }

    fn leave_out(&mut self, problem: impl Display) {
        eprintln!("warning: a mod is left out: {problem}");
        self.left_out.push(format!("A mod is left out. {problem}"));
    }
}
