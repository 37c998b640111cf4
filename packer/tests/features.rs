//! The library as a build script has it: run with `--no-default-features`.
#![cfg(not(feature = "all-sources"))]

use std::fs;
use std::path::Path;

use pack_runtime::Pack;

/// Builds a folder of the repository's files at these paths, and gives the pack or the errors.
fn build(paths: &[&str], config: &str) -> Result<Pack, String> {
    let (folder, repository) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let (sources, pack) = (folder.path().join("src"), folder.path().join("game.mton"));
    fs::create_dir(&sources).unwrap();
    fs::write(sources.join("pack.toml"), config).unwrap();
    for path in paths.iter().map(Path::new) {
        fs::copy(repository.join(path), sources.join(path.file_name().unwrap())).unwrap();
    }
    mton_packer::Build::new(sources).allow_run(true).write(&pack).map_err(|error| error.to_string())?;
    Ok(Pack::from_bytes(fs::read(pack).unwrap()).unwrap())
}

const PNG: &str = "examples/embed/assets/wall.png";
const WAV: &str = "assets-src/sounds/win.wav";

#[test]
fn png_ogg_wav_and_levels_need_no_feature() {
    let paths = [PNG, WAV, "assets-src/music/theme.ogg", "examples/embed/assets/levels.lvl"];
    let pack = build(&paths, "[[rule]]\nmatch = '*.ogg'\nstream = true").unwrap();
    pack.verify().unwrap();
    assert_eq!((pack.textures().len(), pack.sounds().len()), (1, 2));
    assert_ne!(pack.levels().len(), 0);
}

#[test]
fn what_needs_a_feature_names_it_and_the_file() {
    for (path, key, feature) in [
        ("tests/cases/formats/picture.gif", "", "pictures"),
        ("assets-src/text/de.po", "kind = 'strings'", "text"),
        ("tests/cases/formats/tone.flac", "", "flac"),
        ("examples/walk/assets/island.tmx", "", "maps"),
        (PNG, "compress = true", "compress"),
        (PNG, "format = 'bc7'", "blocks"),
        (PNG, "run = ['cp', '{in}', '{out}']\noutput = 'png'", "converters"),
        (WAV, "sample_rate = 8000", "convert-sound"),
        (WAV, "stream = true", "convert-sound"),
    ] {
        let name = path.rsplit('/').next().unwrap();
        let config =
            if key.is_empty() { String::new() } else { format!("[[rule]]\nmatch = '{name}'\n{key}") };
        let error = build(&[path], &config).unwrap_err();
        assert!(error.contains(&format!("feature `{feature}`")) && error.contains(name), "{error}");
    }
}
