use mton_tests::Project;
use mton_tests::media::{noise, plain_png};
use mton_tests::pack_bytes::{open, position, reseal};
use pack_runtime::{Encoding, ErrorKind};

const LONG: u64 = 0x0001_2345;

fn project() -> Project {
    Project::with(
        "pack.toml",
        "rule = [{ match = '*.bin', kind = 'blob' }, { match = '*', compress = true }]",
    )
    .and("flat.png", plain_png(40, 40, 5))
    .and("flat.bin", vec![6; LONG as usize])
    .and("noise.bin", noise(5000, 1))
}

#[test]
fn only_what_shrinks_is_compressed() {
    let pack = project().pack();
    let stored: Vec<_> = pack.assets().map(|asset| (asset.encoding(), asset.stored_size() < 100)).collect();
    assert_eq!(stored, [(Encoding::Compressed, true), (Encoding::Compressed, true), (Encoding::Raw, false)]);
    assert_eq!(pack.blob(1).unwrap().bytes().unwrap(), noise(5000, 1));
}

#[test]
fn the_callers_buffer_is_filled_if_its_length_is_right() {
    let pack = project().pack();
    let texture = pack.texture(0).unwrap();
    let mut buffer = vec![0; texture.unpacked_len().unwrap()];
    texture.unpack_into(&mut buffer).unwrap();
    assert_eq!(buffer, [5; 6400]);
    let error = texture.unpack_into(&mut buffer[1..]).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::BufferLength { needed: 6400, given: 6399, .. }));
}

#[test]
fn a_false_size_is_refused_before_allocating() {
    let mut bytes = project().clean_bytes();
    let at = position(&bytes, &LONG.to_le_bytes());
    bytes[at..at + 8].copy_from_slice(&(1_u64 << 40).to_le_bytes());
    reseal(&mut bytes, |_| {});
    let pack = open(&bytes).unwrap();
    let allocations = allocation_counter::measure(|| {
        assert!(matches!(pack.blob(0).unwrap().unpack().unwrap_err().kind(), ErrorKind::Damaged { .. }));
    });
    assert!(allocations.bytes_max < 1000);
}

#[test]
fn the_best_compression_is_smaller_and_a_change_of_effort_rebuilds() {
    let words = ["north ", "south ", "door ", "key ", "a ", "of "];
    let text: String = noise(20_000, 1).iter().map(|&it| words[usize::from(it) % words.len()]).collect();
    let project =
        Project::with("a.txt", &text).and("b.png", plain_png(40, 40, 5)).and("c.png", plain_png(9, 9, 7));
    let [quick, best, quick_again] = ["true", "'best'", "true"].map(|effort| {
        let rules = format!("[{{ match = '*', compress = {effort} }}, {{ match = 'c.png', atlas = 'c' }}]");
        project.put("pack.toml", format!("others = 'blob'\nrule = {rules}"));
        let pack = project.pack();
        assert_eq!(project.read("game.mton"), project.clean_bytes());
        assert_eq!(pack.blob(0).unwrap().unpack().unwrap(), text.as_bytes());
        assert_eq!(*pack.texture("b.png").unwrap().unpack().unwrap(), [5; 6400]);
        assert_eq!(*pack.texture("c.png").unwrap().unpack().unwrap(), [7; 324]);
        (pack.blob(0).unwrap().asset().stored_size(), pack.pages().next().unwrap().asset().source_key())
    });
    assert!(best.0 < quick.0 && best.1 != quick.1);
    assert_eq!(quick, quick_again);
    project.put("pack.toml", "rule = [{ match = '*', compress = 19 }]");
    project.build().fails(&["pack.toml:1", "`compress`", "\"best\""]);
}
