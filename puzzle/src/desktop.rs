//! Starting from a command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use pack_runtime::save::Slots;

use crate::args::Args;
use crate::mods::Mods;
use crate::{content, profile, script, window};

pub fn main() -> ExitCode {
    match start(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn start(args: Args) -> Result<()> {
    let mods = Mods::mount(content::open(&args.pack)?, &args);
    let slots = match &args.saves {
        Some(folder) => Slots::new(profile::GAME, folder),
        None => Slots::in_user_folder(profile::GAME)?,
    };
    if args.status || args.moves.is_some() {
        script::run(&args, pack_runtime::LiveStack::new(mods.stack).stack(), &slots)
    } else {
        window::open(args, mods, slots)
    }
}
