//! A large Tiled map: one screen of it beside the `tiled` crate, and its build beside a smaller one's.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use pack_runtime::{Pack, Rect};

use crate::measure::{duration, heading, medians, peak_memory, ratio, row, time};
use crate::workshop::{Workshop, write_png};

const SCREEN: Rect = Rect { x: 8000.0, y: 8000.0, width: 960.0, height: 540.0 };

pub fn run(workshop: &Workshop) -> Result<()> {
    let (small, large) = (sources(workshop, "small", 316)?, sources(workshop, "large", 1000)?);
    let build = |folder| workshop.build_command(folder, &["--force", "-j", "2"]);
    let [less, more] = medians(
        9,
        [&mut || workshop.time_fresh(&mut build(&small)), &mut || workshop.time_fresh(&mut build(&large))],
    )?;
    let memory = [&small, &large]
        .map(|folder| peak_memory(&build(folder)).map_or("?".to_owned(), |it| format!("{it:.0} MB")));

    let from_pack = |read: fn(pack_runtime::map::Layer) -> usize| {
        time(|| {
            let pack = Pack::open(workshop.pack_path())?;
            ensure!(
                pack.map("map.tmx")?.layers().map(read).sum::<usize>() > 3000,
                "the screen is nearly empty"
            );
            Ok(pack)
        })
    };
    let [loaded, tiles, sprites] = medians(
        21,
        [
            &mut || time(|| Ok(tiled::Loader::new().load_tmx_map(large.join("map.tmx"))?)),
            &mut || {
                from_pack(|layer| {
                    layer.tiles_in_view(SCREEN).inspect(|it| _ = black_box(it.tile().number())).count()
                })
            },
            &mut || {
                from_pack(|layer| {
                    layer.sprites(SCREEN, Duration::ZERO).inspect(|it| _ = black_box(it)).count()
                })
            },
        ],
    )?;
    heading(&["a map of 1,000 × 1,000 cells and three layers", "time", "faster"]);
    row("loading it with the `tiled` crate", &[duration(loaded), String::new()]);
    row(
        "opening the pack, fetching it and reading a screen's tiles",
        &[duration(tiles), ratio(loaded, tiles)],
    );
    row("the same, as sprites that are ready to draw", &[duration(sprites), ratio(loaded, sprites)]);
    println!();
    heading(&["building", "316 × 316", "1,000 × 1,000", "ratio"]);
    row("time", &[duration(less), duration(more), ratio(more, less)]);
    row("peak memory", &[memory[0].clone(), memory[1].clone(), String::new()]);
    Ok(())
}

/// A full layer, one that is half full and one that is a tenth, of 256 random tiles, in Tiled's default encoding.
fn sources(workshop: &Workshop, name: &str, side: usize) -> Result<PathBuf> {
    let (folder, mut random) = (workshop.empty_folder(name)?, fastrand::Rng::with_seed(1));
    write_png(&folder.join("tiles.png"), (256, 256), &mut random)?;
    let mut text = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16"><image source="tiles.png" width="256" height="256"/></tileset>"#
    );
    for one_in in [1, 2, 10] {
        let mut cell = |_| if random.u32(..one_in) == 0 { random.u32(1..=256) } else { 0 }.to_string();
        let cells = Vec::from_iter((0..side * side).map(&mut cell)).join(",");
        text += &format!(
            r#"<layer name="{one_in}" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>"#
        );
    }
    fs::write(folder.join("map.tmx"), text + "</map>")?;
    Ok(folder)
}
