//! A JPEG decodes if it has every pixel, and only then.

use std::ops::Range;

use mton_tests::media::{noise, pixels};
use mton_tests::{Project, case};

const HUFFMAN: [&str; 5] = ["baseline", "restarts", "three_scans", "progressive", "progressive_restarts"];
const END_MARKER: &[u8] = b"\xff\xd9";

fn coded_as(coding: &str) -> Vec<u8> {
    case(&format!("wild/codings/{coding}.jpg"))
}

fn decoded(file: &[u8]) -> Vec<u8> {
    pixels(&Project::with("a.jpg", file).pack(), "a.jpg")
}

fn builds(file: &[u8]) -> bool {
    mton_packer::Build::new(Project::with("a.jpg", file).path("src")).jobs(1).check().is_ok()
}

/// Where each scan's header starts, and where its data lies.
fn scans(file: &[u8]) -> Vec<(usize, Range<usize>)> {
    let ends_scan = |&at: &usize| file[at] == 0xff && !matches!(file[at + 1], 0 | 0xd0..=0xd7);
    let scan = |header: usize| {
        let start = header + 2 + usize::from(file[header + 3]);
        (header, start..(start..file.len()).find(ends_scan).unwrap())
    };
    (0..file.len()).filter(|&at| file[at..].starts_with(b"\xff\xda")).map(scan).collect()
}

fn without(file: &[u8], part: Range<usize>) -> Vec<u8> {
    [&file[..part.start], &file[part.end..]].concat()
}

#[test]
fn every_coding_gives_the_same_pixels_and_no_warning() {
    let wanted = decoded(&coded_as("baseline"));
    for coding in HUFFMAN.into_iter().chain(["arithmetic", "arithmetic_progressive"]) {
        assert_eq!(decoded(&coded_as(coding)), wanted, "{coding}");
        assert!(
            !Project::with("a.jpg", coded_as(coding)).build().ok().text().contains("warning"),
            "{coding}"
        );
    }
}

#[test]
fn the_end_marker_may_be_missing_whatever_follows() {
    let (wanted, other_picture) = (decoded(&coded_as("baseline")), case("wild/short_xmp.jpg"));
    for coding in HUFFMAN {
        let file = coded_as(coding);
        for trailer in
            [&b""[..], b"\xff", &[0; 99], b"a phone's\xff\xd3notes", &noise(999, 1), &other_picture]
        {
            assert_eq!(
                decoded(&[file.strip_suffix(END_MARKER).unwrap(), trailer].concat()),
                wanted,
                "{coding}"
            );
        }
    }
}

#[test]
fn short_metadata_does_not_matter() {
    let file = coded_as("progressive");
    let (wanted, between_scans) = (decoded(&file), scans(&file)[0].1.end);
    for segment in [
        &b"\xff\xee\0\x07Adobe"[..],
        b"\xff\xe0\0\x07JFIF\0",
        b"\xff\xe1\0\x09Exif\0\0M",
        b"\xff\xe1\0\x26http://ns.adobe.com/xmp/extension/\0x",
        b"\xff\xe2\0\x0eICC_PROFILE\0",
        b"\xff\xed\0\x02",
        b"\xff\xfe\0\0",
    ] {
        for at in [2, between_scans] {
            assert_eq!(decoded(&[&file[..at], segment, &file[at..]].concat()), wanted, "{segment:?}");
        }
    }
}

#[test]
fn any_scan_that_lacks_its_end_is_refused() {
    for coding in HUFFMAN {
        let file = coded_as(coding);
        for (_, data) in scans(&file) {
            for cut in [data.start, data.start.midpoint(data.end), data.end - 2] {
                assert!(!builds(&without(&file, cut..data.end)), "{coding} without {cut}..{}", data.end);
                assert!(!builds(&file[..cut]), "{coding} cut at {cut}");
                assert!(!builds(&[&file[..cut], &[0; 9999]].concat()), "{coding} with zeros from {cut}");
            }
        }
    }
}

#[test]
fn a_missing_scan_is_refused_unless_it_held_only_the_finest_detail() {
    let file = coded_as("progressive");
    let scans = scans(&file);
    let ended_after = |scan: usize| [&file[..scans[scan].1.end], END_MARKER].concat();
    Project::with("a.jpg", ended_after(0)).build().fails(&["a.jpg", "has no scan"]);
    Project::with("a.jpg", without(&file, scans[1].0..scans[1].1.end)).build().fails(&["scans is missing"]);
    Project::with("a.jpg", &file[..scans[8].1.end]).build().fails(&["a.jpg", "truncated"]);
    Project::with("a.jpg", ended_after(8)).build().ok().says(&["a.jpg", "finest detail"]);
}

#[test]
fn a_cut_in_arithmetic_coding_is_refused() {
    let file = coded_as("arithmetic");
    let (_, data) = scans(&file).remove(0);
    for cut in [data.start + 50, data.start.midpoint(data.end)] {
        Project::with("a.jpg", without(&file, cut..data.end)).build().fails(&["a.jpg", "damaged"]);
    }
    Project::with("a.jpg", &file[..data.end - 1]).build().fails(&["a.jpg", "truncated"]);
}
