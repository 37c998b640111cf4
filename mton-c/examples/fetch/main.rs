//! Fetches the same textures from Rust and from C, by turns: `cargo run --release -p mton-c --example fetch`.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use pack_runtime::{AssetIndex, Pack, TextureId, TextureKey};
use support::{CRATE, compile, empty_folder, packer, run};

const TEXTURES: usize = 1000;
const PASSES: usize = 1000;
const ROUNDS: usize = 15;

/// The nanoseconds for one fetch, and a sum of what was fetched.
fn time(pack: &Pack, keys: &[impl AssetIndex<TextureId> + Copy]) -> (f64, u64) {
    let (start, mut sum) = (Instant::now(), 0);
    for _ in 0..PASSES {
        for &key in black_box(keys) {
            let texture = pack.texture(key).unwrap();
            sum += u64::from(texture.width() + texture.height() + u32::from(texture.pixels().unwrap()[0]));
        }
    }
    (start.elapsed().as_nanos() as f64 / (PASSES * keys.len()) as f64, sum)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = empty_folder("fetch");
    fs::create_dir_all(folder.join("assets/sprites"))?;
    let numbers = || (0..TEXTURES).map(|at| at * 389 % TEXTURES);
    let names: Vec<&str> = numbers().map(|number| &*format!("sprites/thing{number}.png").leak()).collect();
    for name in &names {
        fs::copy(Path::new(CRATE).join("tests/c/island/hero.png"), folder.join("assets").join(name))?;
    }
    let constants: String =
        numbers().map(|number| format!("MTON_KEY_TEXTURE_SPRITES_THING{number},\n")).collect();
    fs::write(folder.join("all_keys.h"), constants)?;
    packer(&folder, "build assets -o fetch.mton --emit-keys keys.h");
    let mut c = compile(&Path::new(CRATE).join("examples/fetch/fetch.c"), &folder);
    c.arg(PASSES.to_string());

    let pack = Pack::open(folder.join("fetch.mton"))?;
    let indexes: Vec<_> = names.iter().filter_map(|name| pack.find_texture(name)).collect();
    let keys: Vec<_> = names.iter().map(|name| TextureKey::new(name)).collect();
    let mut times = [(); 3].map(|()| [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        let in_rust = [time(&pack, &indexes), time(&pack, &keys), time(&pack, &names)];
        for ((line, (ns, sum)), [rust, c]) in run(&mut c).lines().zip(in_rust).zip(&mut times) {
            let (c_ns, c_sum) = line.split_once(' ').ok_or("the C program printed something else")?;
            assert_eq!(c_sum.parse::<u64>()?, sum, "the two fetched different things");
            rust.push(ns);
            c.push(c_ns.parse::<f64>()?);
        }
    }
    println!("| by | Rust | C | C ÷ Rust |\n|---|--:|--:|--:|");
    for (way, times) in ["index", "key", "name"].into_iter().zip(times) {
        let [rust, c] = times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
        println!("| {way} | {rust:.1} ns | {c:.1} ns | {:.2} |", c / rust);
    }
    Ok(())
}
