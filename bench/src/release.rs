//! Full builds beside those of the last release, which must also give the same payloads.

use std::process::Command;

use anyhow::{Result, ensure};
use pack_runtime::Pack;

use crate::measure::{duration, heading, medians, output, peak_memory, ratio, row};
use crate::workshop::{CORPORA, Workshop};

const RELEASE: &str = "38defb7";

pub fn run(workshop: &Workshop) -> Result<()> {
    let released = workshop.packer_at(RELEASE)?;
    heading(&["corpus", RELEASE, "now", "now ÷ then", "peak memory then", "now", "assets in a patch"]);
    for (name, rounds) in CORPORA.into_iter().zip([21, 15, 11]) {
        let corpus = workshop.corpus(name)?;
        let mut now = workshop.build_command(&corpus, &["--force", "-j", "2"]);
        let mut then = Command::new(&released);
        then.args(now.get_args());
        let [before, after] =
            medians(rounds, [&mut || workshop.time_fresh(&mut then), &mut || workshop.time_fresh(&mut now)])?;

        let memory_then = peak_memory(&then)?;
        let (base, patch) = (workshop.path("released.mton"), workshop.path("patch.mton"));
        std::fs::rename(workshop.pack_path(), &base)?;
        let memory_now = peak_memory(&now)?;
        let (old, new) = (Pack::open(&base)?, Pack::open(workshop.pack_path())?);
        let payloads = |pack| Pack::assets(pack).map(|asset| (asset.name(), asset.stored_bytes().ok()));
        ensure!(payloads(&old).eq(payloads(&new)), "{name} gives other payloads");
        output(workshop.packer("build", &corpus).arg("--base").arg(&base).arg("-o").arg(&patch))?;
        let patched = pack_runtime::Changes::between(&old, &old.with_overlay(&patch)?).assets().len();

        let memory = [memory_then, memory_now].map(|megabytes| format!("{megabytes:.0} MB"));
        row(
            name,
            &[
                &[duration(before), duration(after), ratio(after, before)][..],
                &memory,
                &[patched.to_string()],
            ]
            .concat(),
        );
    }
    Ok(())
}
