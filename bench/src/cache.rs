//! A fresh checkout's first build, with and without a warm cache.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{duration, heading, medians, megabytes, output, ratio, row};
use crate::shipping::SHIPPING;
use crate::workshop::{Workshop, total_size};

pub fn run(workshop: &Workshop) -> Result<()> {
    let (sources, cache) =
        (workshop.sources("supertux", SHIPPING, |_| true)?, workshop.empty_folder("cache")?);
    let build = |is_cached: bool| {
        let mut command = workshop.build_command(&sources, &["-j", "2"]);
        command.env("MTON_CACHE", if is_cached { cache.as_os_str() } else { "".as_ref() });
        command
    };
    let fresh = |is_cached| {
        let _ = fs::remove_file(workshop.path("out.mton.state"));
        workshop.time_fresh(&mut build(is_cached))
    };
    output(build(true).arg("--force"))?;
    let bytes = fs::read(workshop.pack_path())?;
    let [without, warm] = medians(9, [&mut || fresh(false), &mut || fresh(true)])?;
    ensure!(fs::read(workshop.pack_path())? == bytes, "the cache gave other bytes");

    heading(&["supertux, streamed and compressed", "no cache", "warm cache", "faster", "cache"]);
    row(
        "first build of a checkout",
        &[duration(without), duration(warm), ratio(without, warm), megabytes(total_size(&cache))],
    );
    Ok(())
}
