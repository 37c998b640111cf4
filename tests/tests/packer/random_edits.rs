//! Whatever was edited, a rebuild gives what a clean build does.

use fastrand::Rng;
use mton_packer::Build;
use mton_tests::media::{noisy_png, wav};
use mton_tests::{Project, case};

const RULES: [&str; 9] = [
    "{ match = '*.png', atlas = 'all' }",
    "{ match = 's.*', trim = false, pivot = [1, 2] }",
    "{ match = 's.*', kind = 'sheet', grid = [2, 3] }",
    "{ match = 's.*', kind = 'texture' }",
    "{ match = '**', compress = true }",
    "{ match = '*.tsx', kind = 'ignore' }",
    "{ match = 'm.tmx', kind = 'ignore' }",
    "{ match = '*.json', kind = 'blob' }",
    "{ match = 'a.png', scale = 2 }",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn config(random: &mut Rng) -> String {
    let rules: Vec<&str> = RULES.into_iter().filter(|_| random.u8(..4) == 0).collect();
    format!(
        "others = '{}'\ndecoder = '{}'\nrule = [{}]\nprofile.demo.rule = [{{ match = '{}', kind = 'ignore' }}]",
        pick(random, &["warn", "blob", "blob", "ignore"]),
        pick(random, &["symphonia", "lewton"]),
        rules.join(", "),
        pick(random, &["m.tmx", "n.tmx", "s.*", "*.json"]),
    )
}

fn tileset(random: &mut Rng, is_json: bool) -> String {
    let (picture, side) = (pick(random, &["a.png", "b.png"]), random.u8(1..3) * 2);
    match is_json {
        true => format!(r#"{{"name": "t", "tilewidth": {side}, "tileheight": 2, "image": "{picture}"}}"#),
        false => format!(
            r#"<tileset name="t" tilewidth="{side}" tileheight="2"><image source="{picture}"/></tileset>"#
        ),
    }
}

fn edit(project: &Project, random: &mut Rng, name: &str) {
    let bytes = match name.rsplit('.').next().unwrap() {
        "toml" => config(random).into(),
        "tmx" => format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
            <tileset firstgid="1" source="{}"/></map>"#,
            pick(random, &["a.tsx", "b.tsx", "c.json"])
        )
        .into(),
        "tsx" => tileset(random, false).into(),
        "json" if name == "d.json" => pick(random, &["1", "[2]", "{}", "3", "{"]).into(),
        "json" => tileset(random, true).into(),
        "txt" => pick(random, &["n.tmx", "Be kind."]).into(),
        "wav" if random.bool() => case("media/plain.ogg"),
        "wav" => wav(1, &[random.i16(..)]),
        "gif" if random.bool() => case("animated/dot.gif"),
        _ => noisy_png(random.u32(1..3) * 4, 6, random.u64(..3)),
    };
    project.put(name, bytes);
}

#[test]
fn a_rebuild_equals_a_clean_build() {
    const FILES: [&str; 12] = [
        "pack.toml",
        "m.tmx",
        "n.tmx",
        "a.tsx",
        "b.tsx",
        "c.json",
        "d.json",
        "a.png",
        "b.png",
        "s.gif",
        "a.wav",
        "rules.txt",
    ];
    let mut successes = 0;
    for seed in 0..8 {
        let (project, mut random) = (Project::default(), Rng::with_seed(seed));
        FILES.iter().for_each(|name| edit(&project, &mut random, name));
        for step in 0..40 {
            let name = if random.u8(..4) == 0 { "pack.toml" } else { pick(&mut random, &FILES) };
            edit(&project, &mut random, name);
            let mut build = Build::new(project.path("src")).jobs(1);
            if random.u8(..4) == 0 {
                build = build.profile("demo");
            }
            let outcome = |build: Build, pack: &str| {
                let summary = build.write(project.path(pack)).map_err(|error| error.to_string())?;
                let inputs: Vec<_> = summary.inputs().map(ToOwned::to_owned).collect();
                Ok::<_, String>((summary.warnings().to_vec(), inputs, project.read(pack)))
            };
            let again = outcome(build.clone(), "game.mton");
            assert!(again == outcome(build.force(true), "clean.mton"), "seed {seed}, step {step}: {name}");
            successes += usize::from(again.is_ok());
        }
    }
    assert!(successes > 160, "{successes}");
}
