//! A small project that uses every feature of the format.

use mton_tests::media::{noisy_png, plain_png, wav};
use mton_tests::{Project, case, corridor};

pub const CONFIG: &str = r#"
rule = [
    { match = "data/**", kind = "blob" },
    { match = "**/small*", compress = true },
    { match = "sprites/**", atlas = "sprites" },
    { match = "bled.png", bleed = true },
    { match = "premultiplied.png", premultiply = true },
    { match = "music/**", stream = true },
]
"#;

pub const DOOR: &str = "\
[level door]
title: Die Tür
author: mton
par: 2
solution: rd
was: gate
a = floor + plate opens=exit
b = floor + door id=exit
grid:
1Sa
.b.
.G.
";

pub fn project() -> Project {
    Project::with("pack.toml", CONFIG)
        .and("wall.png", noisy_png(3, 2, 1))
        .and("twin.png", noisy_png(3, 2, 1))
        .and("bled.png", noisy_png(2, 2, 2))
        .and("premultiplied.png", noisy_png(2, 2, 3))
        .and("small.png", plain_png(16, 16, 7))
        .and("sprites/a.png", noisy_png(4, 3, 4))
        .and("sprites/b.png", noisy_png(2, 5, 5))
        .and("sprites/small.png", plain_png(8, 8, 9))
        .and("click.wav", wav(2, &[1, -1, 300, -300, 7, 8]))
        .and("tiny.ogg", case("media/tiny.ogg"))
        .and("music/theme.ogg", case("media/loop_end.ogg"))
        .and("data/font.bin", "glyphs")
        .and("data/empty", "")
        .and("data/small.txt", "again ".repeat(50))
        .and("world.lvl", corridor("intro", 1) + DOOR)
        .and("boxes.xsb", "; One\n#####\n#@$.#\n#####\n")
}

/// The bytes of its pack.
pub fn bytes() -> Vec<u8> {
    project().clean_bytes()
}
