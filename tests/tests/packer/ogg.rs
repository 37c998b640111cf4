//! Ogg Vorbis as encoders, taggers and recorders write it, decoded in each of the three ways.

use std::collections::HashSet;

use mton_tests::media::{assert_within_two, read_all, samples_of};
use mton_tests::ogg_file::{self, Page, with_comments};
use mton_tests::{Project, case, case_rows};
use pack_runtime::Pack;

const WAYS: [&str; 3] =
    ["decoder = 'symphonia'", "decoder = 'lewton'", "rule = [{ match = '*', stream = true }]"];

fn packs(file: &[u8]) -> [Pack; 3] {
    WAYS.map(|config| Project::with("pack.toml", config).and("a.ogg", file).pack())
}

#[track_caller]
fn assert_decodes_to(file: &[u8], wanted: &[i16]) {
    for (pack, way) in packs(file).iter().zip(WAYS) {
        assert_within_two(&read_all(pack.sound(0).unwrap()), wanted, way);
    }
}

fn plain() -> (Vec<u8>, Vec<i16>) {
    (case("media/plain.ogg"), samples_of(&case("media/plain.s16")))
}

#[test]
fn the_good_cases_give_their_format_samples_and_loops() {
    let rows = case_rows("media/cases.tsv");
    let good: Vec<_> = rows.iter().filter(|row| row[0].ends_with(".ogg") && row[1] == "decode").collect();
    assert_eq!(good.len(), 24);
    for row in good {
        let wanted = samples_of(&case(&format!("media/{}", row[0].replace(".ogg", ".s16"))));
        for (pack, way) in packs(&case(&format!("media/{}", row[0]))).iter().zip(WAYS) {
            let sound = pack.sound(0).unwrap();
            let (start, end) = sound.loop_range().map(|range| (range.start, range.end)).unzip();
            let facts = [
                Some(sound.channels().into()),
                Some(sound.sample_rate().into()),
                Some(sound.frames()),
                start,
                end,
            ];
            assert_eq!(
                facts.map(|fact| fact.map_or("-".to_owned(), |it| it.to_string())),
                row[2..7],
                "{row:?}"
            );
            assert_within_two(&read_all(sound), &wanted, &format!("{} with {way}", row[0]));
        }
    }
}

#[test]
fn audio_may_share_the_headers_page() {
    let (file, wanted) = plain();
    let mut pages = ogg_file::pages(&file);
    let first_audio = pages.remove(2);
    pages[1].packets.extend(first_audio.packets);
    pages[1].granule = first_audio.granule;
    assert_decodes_to(&ogg_file::file(&pages), &wanted);
}

#[test]
fn empty_pages_and_packets_add_nothing() {
    let (file, wanted) = plain();
    let mut pages = ogg_file::pages(&file);
    let serial = pages[0].serial;
    pages[2].packets.insert(1, Vec::new());
    pages.insert(3, Page { serial, granule: -1, ..Page::default() });
    pages.push(Page { packets: Vec::new(), ..pages[pages.len() - 1].clone() });
    assert_decodes_to(&ogg_file::file(&pages), &wanted);
}

#[test]
fn an_empty_last_page_ends_the_stream() {
    let mut pages = ogg_file::pages(&case("media/no_eos.ogg"));
    pages.push(Page { packets: Vec::new(), is_last: true, ..pages[pages.len() - 1].clone() });
    assert_decodes_to(&ogg_file::file(&pages), &samples_of(&case("media/no_eos.s16")));
    assert_eq!(Project::with("a.ogg", ogg_file::file(&pages)).summary().warnings(), []);
}

#[test]
fn a_missing_end_flag_warns() {
    Project::with("a.ogg", case("media/no_eos.ogg")).build().ok().says(&[
        "warning",
        "a.ogg",
        "end-of-stream",
    ]);
}

#[test]
fn tags_and_padding_may_lie_around_and_between_links() {
    let (file, wanted) = plain();
    let tag = [&b"ID3\x03\0\0\0\0\0\x20"[..], &b"OggS\0\x02.."[..].repeat(4)].concat();
    let chain =
        [&[0; 5000][..], &tag, &file, &[0; 9], &tag, &file, b"TAG old tag", &file, &[0; 77], b"APETAGEX"]
            .concat();
    assert_decodes_to(&chain, &wanted.repeat(3));
}

#[test]
fn each_link_of_a_chain_is_trimmed_by_itself() {
    let names = ["late_start", "trimmed_start", "no_frames", "tiny", "trimmed_start"];
    let joined = |extension| names.map(|name| case(&format!("media/{name}.{extension}"))).concat();
    assert_decodes_to(&joined("ogg"), &samples_of(&joined("s16")));
}

#[test]
fn another_streams_pages_may_come_between() {
    let (file, wanted) = plain();
    let video = |n: usize| Page {
        serial: 77,
        granule: n as i64,
        is_last: false,
        packets: vec![b"\x80theora".to_vec()],
    };
    let audio = ogg_file::page_bytes(&ogg_file::pages(&file));
    let video = ogg_file::page_bytes(&(0..audio.len()).map(video).collect::<Vec<_>>());
    assert_decodes_to(
        &video.into_iter().zip(audio).flat_map(|(a, b)| [a, b].concat()).collect::<Vec<_>>(),
        &wanted,
    );
}

#[test]
fn loop_tags_are_read_in_any_spelling() {
    for (comments, wanted) in [
        (&["loop_start=10", "Loop_Length=5"][..], 10..15),
        (&["LOOPEND=20", "LOOPSTART= 0 ", "LOOPLENGTH=20"], 0..20),
        (&["LOOPSTART=7", "LOOPLENGTH=1901"], 7..1907),
        (&["LOOP_END=20"], 0..20),
    ] {
        let pack = Project::with("a.ogg", with_comments(&plain().0, comments)).pack();
        assert_eq!(pack.sound(0).unwrap().loop_range(), Some(wanted));
    }
}

#[test]
fn loop_tags_may_be_times() {
    // One second at 8 kHz.
    let file = case("wild/loop_as_time.ogg");
    let frames = Project::with("a.ogg", &file).pack().sound(0).unwrap().frames();
    assert_eq!(frames, 8000);
    for (comments, wanted) in [
        (&["LOOPSTART=:.5"][..], 4000..8000),
        (&["LOOPSTART=00:00:00.29", "LOOPEND=0:01"], 2320..8000),
        (&["LOOPSTART=100", "LOOPLENGTH=0:00.0002"], 100..101),
        (&["LOOPEND=0:01.001"], 0..8000),
    ] {
        let pack = Project::with("a.ogg", with_comments(&file, comments)).pack();
        assert_eq!(pack.sound(0).unwrap().loop_range(), Some(wanted), "{comments:?}");
    }
    for time in ["1:00", "0:01.002", "0.5", "0:0:0:0", "0:-1", "0:0.1.2", "0:0.1:2", "9999999999999999999:0"]
    {
        let file = with_comments(&file, &["LOOPSTART=0", &format!("LOOPEND={time}")]);
        Project::with("a.ogg", file).build().fails(&["a.ogg", "loop points"]);
    }
}

#[test]
fn nonsense_loops_are_errors() {
    for comments in [
        &["LOOPSTART=1907"][..],
        &["LOOPSTART=9", "LOOPEND=9"],
        &["LOOPSTART=0", "LOOPEND=1909"],
        &["LOOPSTART=-1"],
        &["LOOPSTART=0:01.5"],
        &["LOOPSTART=1", "LOOPLENGTH=18446744073709551615"],
        &["LOOPSTART=1", "LOOPLENGTH=5", "LOOPEND=9"],
        &["LOOPSTART=1", "LOOP_START=2"],
        &["LOOPLENGTH=5"],
    ] {
        Project::with("a.ogg", with_comments(&plain().0, comments)).build().fails(&["a.ogg", "loop points"]);
    }
}

#[test]
fn a_lost_or_damaged_page_is_refused() {
    let mut pages = ogg_file::page_bytes(&ogg_file::pages(&plain().0));
    let mut flipped = pages.clone();
    *flipped[2].last_mut().unwrap() ^= 1;
    Project::with("a.ogg", flipped.concat()).build().fails(&["a.ogg", "CRC"]);
    let without = |page: usize| [&pages[..page], &pages[page + 1..]].concat().concat();
    Project::with("a.ogg", without(3)).build().fails(&["a.ogg", "page is missing"]);
    Project::with("a.ogg", without(2)).build().ok().says(&["a.ogg", "first audio pages are missing"]);
    pages[2][0] ^= 1;
    Project::with("a.ogg", pages.concat()).build().fails(&["a.ogg", "unreadable"]);
    pages[2].fill(0);
    Project::with("a.ogg", pages.concat()).build().fails(&["a.ogg", "unreadable"]);
}

#[test]
fn damage_behind_a_right_crc_is_refused_or_plays_to_the_end() {
    let (pages, mut random) = (ogg_file::pages(&plain().0), fastrand::Rng::with_seed(3));
    let project = Project::default();
    for n in 0..150 {
        let mut pages = pages.clone();
        let page = &mut pages[random.usize(..4)];
        let packet = page.packets.last_mut().unwrap();
        let at = random.usize(..packet.len());
        packet[at] ^= 1 << random.u8(..8);
        project.put(&format!("{n}.ogg"), ogg_file::file(&pages));
    }
    for way in WAYS {
        project.put("pack.toml", way);
        // Each file is refused by name, or else gives a sound of the length that its record states.
        let error = mton_packer::Build::new(project.path("src")).check().unwrap_err();
        let refused: HashSet<_> =
            error.diagnostics().iter().filter(|it| it.is_error()).map(|it| it.path().unwrap()).collect();
        let rest = Project::with("pack.toml", way);
        for name in
            (0..150).map(|n| format!("{n}.ogg")).filter(|name| !refused.contains(&*project.source(name)))
        {
            rest.put(&name, std::fs::read(project.source(&name)).unwrap());
        }
        let pack = rest.pack();
        assert_eq!(pack.sounds().len() + refused.len(), 150);
        assert!((10..100).contains(&refused.len()), "{} refused", refused.len());
        for sound in pack.sounds() {
            assert_eq!(
                read_all(sound).len() as u64,
                sound.frames() * u64::from(sound.channels()),
                "{}",
                sound.name()
            );
        }
    }
}

/// Found by fuzzing. It overflows a sum in lewton, which a debug build would take for a panic.
#[test]
fn a_floor_out_of_range_decodes_alike_in_every_way() {
    let file = case("fuzz/floor_out_of_range.ogg");
    let wanted = read_all(packs(&file)[0].sound(0).unwrap());
    assert!(wanted.iter().any(|&sample| sample != 0));
    assert_decodes_to(&file, &wanted);
}
