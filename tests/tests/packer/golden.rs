//! Packs written by version 1, read whole through the public API. The files are never regenerated: if this
//! fails, mend the reader.

use std::fmt::Write;

use mton_tests::media::{assert_within_two, read_all, samples_of};
use mton_tests::{Project, Ran, assert_holds, case, repository};
use pack_runtime::{Encoding, IdCheck, Level, Pack, Value};
use zerocopy::IntoBytes;

fn golden(name: &str) -> std::path::PathBuf {
    repository("tests/golden/packs").join(name)
}

#[test]
fn the_version_1_pack_reads_whole() {
    let pack = Pack::open(golden("v1.mton")).unwrap();
    assert_eq!(describe(&pack), std::fs::read_to_string(golden("v1.txt")).unwrap());
    let music = pack.sound(pack.find_sound("music/theme.ogg").unwrap()).unwrap();
    assert_within_two(&read_all(music), &samples_of(&case("media/loop_end.s16")), "the music");
}

#[test]
fn the_version_1_overlay_reads_whole_and_ids_generated_then_still_hold() {
    let pack = Pack::open(golden("v1.mton")).unwrap().with_overlay(golden("v1-overlay.mton")).unwrap();
    assert_eq!(describe(&pack), std::fs::read_to_string(golden("v1-overlay.txt")).unwrap());
    pack.check_ids(&IdCheck::new([8, 3, 3, 3], 0x0592_5cd9_f525_6c2d)).unwrap();
}

/// Players' saves hold these, so today's packer must work them out as version 1 did.
#[test]
fn ids_uids_and_gameplay_hashes_never_change() {
    let project = Project::default();
    Ran::of(project.command("extract -o src").arg(golden("v1.mton"))).ok();
    let levels = |pack: Pack| pack.levels().map(describe_level).collect::<String>();
    assert_eq!(levels(project.pack()), levels(Pack::open(golden("v1.mton")).unwrap()));
}

#[test]
fn a_patch_on_a_released_pack_holds_only_what_changed() {
    for name in ["v1.mton", "v1-content.mton"] {
        let (project, base) = (Project::default(), golden(name));
        Ran::of(project.command("extract --as-sources -o src").arg(&base)).ok();
        project.put("new.txt", "new");
        Ran::of(project.command("build src -o patch.mton --base").arg(&base)).ok();
        let patch = Pack::open_single_file(&project.path("patch.mton")).unwrap();
        assert_eq!(Vec::from_iter(patch.assets().map(|asset| asset.name())), ["new.txt"], "{name}");
    }
}

#[test]
fn sheets_maps_text_filters_and_a_patch_read_whole() {
    let packer =
        |arguments: String| Ran::of(Project::default().command(&arguments).current_dir(golden(""))).ok();
    for (name, base) in [("v1-small", ""), ("v1-content", ""), ("v1-content-patch", "--base v1-content.mton")]
    {
        let wanted: serde_json::Value =
            serde_json::from_slice(&std::fs::read(golden(&format!("{name}.json"))).unwrap()).unwrap();
        packer(format!("verify {name}.mton {base}"));
        assert_holds(&packer(format!("list {name}.mton {base} --json")).json(), &wanted["list"], name);
        for (asset, wanted) in wanted["cat"].as_object().unwrap() {
            let printed = packer(format!("cat {name}.mton {asset} {base}"));
            let found =
                if wanted.is_object() { printed.json() } else { crc32fast::hash(&printed.stdout).into() };
            assert_holds(&found, wanted, asset);
        }
    }
}

fn describe(pack: &Pack) -> String {
    pack.verify().unwrap();
    let (mut text, crc) = (String::new(), |bytes: &[u8]| format!("{:08x}", crc32fast::hash(bytes)));
    for asset in pack.assets() {
        assert_eq!(pack.find_asset(asset.name()).unwrap().index(), asset.index());
        writeln!(text, "{} {} {} {:?}", asset.kind(), asset.index(), asset.name(), asset.encoding()).unwrap();
    }
    for it in pack.textures() {
        let region = it.region().map(|at| (at.page.get(), at.x, at.y, at.uv));
        let facts = (it.width(), it.height(), it.is_bled(), it.is_premultiplied(), region);
        writeln!(text, "{}: {facts:?} {}", it.name(), crc(&it.unpack().unwrap())).unwrap();
    }
    for it in pack.pages() {
        writeln!(text, "page {}: {:?} {}", it.name(), (it.width(), it.height()), crc(&it.unpack().unwrap()))
            .unwrap();
    }
    for it in pack.sounds() {
        let (samples, is_exact) = (read_all(it), it.asset().encoding() == Encoding::Raw);
        let facts = (it.channels(), it.sample_rate(), it.frames(), it.loop_range(), samples.len());
        writeln!(text, "{}: {facts:?} {:?}", it.name(), is_exact.then(|| crc(samples.as_bytes()))).unwrap();
    }
    for it in pack.blobs() {
        writeln!(text, "{}: {}", it.name(), crc(&it.unpack().unwrap())).unwrap();
    }
    for level in pack.levels_in_play_order() {
        assert!(
            level.former_ids().chain([level.id()]).all(|id| pack.find_level_by_id(id) == Some(level.index()))
        );
        text += &describe_level(level);
    }
    text
}

fn describe_level(it: Level) -> String {
    let facts =
        (it.title(), it.author(), it.rules(), it.par(), it.solution(), it.former_ids().collect::<Vec<_>>());
    let mut lines = vec![format!("{}: {facts:?} {:016x}", it.id(), it.gameplay_hash())];
    lines.extend(
        (0..it.height())
            .map(|y| (0..it.width()).map(|x| it.tile(x, y).unwrap()).collect::<Vec<_>>().join(" ")),
    );
    for entity in it.entities() {
        lines.push(format!(
            "{:016x} {} {:?}",
            entity.uid(),
            entity.kind(),
            (entity.id(), entity.x(), entity.y())
        ));
        let fields = entity.properties();
        lines
            .extend(fields.map(|field| {
                format!("  {}: {} = {}", field.name(), field.type_name(), value(field.value()))
            }));
    }
    lines.extend(it.ropes().map(|rope| format!("rope {:?}", rope.points().collect::<Vec<_>>())));
    lines.join("\n  ") + "\n"
}

fn value(it: Value) -> String {
    it.as_list().map_or_else(
        || format!("{it:?}"),
        |list| format!("[{}]", list.iter().map(value).collect::<Vec<_>>().join(", ")),
    )
}
