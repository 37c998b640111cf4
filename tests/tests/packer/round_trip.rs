//! Random projects come out of the runtime as they went in, however they are stored.

use std::collections::BTreeMap;

use mton_tests::Project;
use mton_tests::media::{noise, png, read_all, samples_of, wav};
use pack_runtime::{Kind, Pack};
use zerocopy::IntoBytes;

const CONFIG: &str = "rule = [
    { match = '**/*.bin', kind = 'blob' },
    { match = '*z*/*.{png,bin}', compress = true },
    { match = '*a*/*.png', atlas = 'all' },
]
[atlas.all]
page_size = 48";

/// What the game would get of each asset other than a level, by name.
pub fn contents(pack: &Pack) -> BTreeMap<String, Vec<u8>> {
    let read = |asset: pack_runtime::Asset| match asset.kind() {
        Kind::Texture => pack.texture(asset.index()).unwrap().unpack().unwrap(),
        Kind::Sound => read_all(pack.sound(asset.index()).unwrap()).as_bytes().to_vec(),
        Kind::Blob => pack.blob(asset.index()).unwrap().unpack().unwrap(),
        _ => asset.stored_bytes().unwrap().to_vec(),
    };
    pack.assets()
        .map(|asset| (asset.name().to_owned(), read(pack.find_asset(asset.name()).unwrap())))
        .collect()
}

#[test]
fn random_projects_read_back() {
    for seed in 0..25 {
        let (mut random, project, mut wanted) =
            (fastrand::Rng::with_seed(seed), Project::with("pack.toml", CONFIG), BTreeMap::new());
        for n in 0..random.usize(1..40) {
            let (width, height) = (random.u32(1..30), random.u32(1..30));
            // Few seeds and few values, so that there are duplicates and some data compresses.
            let mask = [0, 3, 255][random.usize(..3)];
            let data: Vec<u8> = noise((width * height * 4) as usize, random.u64(..3))
                .iter()
                .map(|byte| byte & mask)
                .collect();
            let (extension, file) = match random.u8(..4) {
                0 => ("bin", data.clone()),
                1 => ("wav", wav(random.u16(1..3), &samples_of(&data))),
                _ => ("png", png(width, height, &data)),
            };
            let name = format!("{}/é {n}.{extension}", ["r", "z", "a", "az"][random.usize(..4)]);
            project.put(&name, file);
            wanted.insert(name, data);
        }
        assert!(contents(&project.pack()) == wanted, "seed {seed}");
    }
}
