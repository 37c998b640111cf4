//! Seeking and looping give exactly the samples of reading straight through.

use mton_tests::media::read_all;
use mton_tests::{Project, case};
use pack_runtime::{Encoding, ErrorKind, Pack};

fn streamed(file: Vec<u8>) -> Pack {
    let pack =
        Project::with("pack.toml", "rule = [{ match = '*.ogg', stream = true }]").and("a.ogg", file).pack();
    assert_eq!(pack.sound(0).unwrap().asset().encoding(), Encoding::Streamed);
    pack
}

fn media(name: &str) -> Vec<u8> {
    case(&format!("media/{name}.ogg"))
}

#[test]
fn any_seek_is_exact() {
    let mut random = fastrand::Rng::with_seed(1);
    let chain = ["trimmed_start", "no_frames", "late_start", "tiny"].map(media).concat();
    for file in [media("block_switch_end"), media("surround"), media("joined"), chain] {
        let pack = streamed(file);
        let sound = pack.sound(0).unwrap();
        let (whole, channels, mut stream) =
            (read_all(sound), usize::from(sound.channels()), sound.stream().unwrap());
        for _ in 0..200 {
            let (frame, mut buffer) = (random.u64(..=sound.frames()), vec![0; random.usize(channels..900)]);
            stream.seek(frame).unwrap();
            let filled = stream.read(&mut buffer).unwrap();
            let rest = &whole[frame as usize * channels..];
            assert_eq!(
                buffer[..filled],
                rest[..rest.len().min(buffer.len() / channels * channels)],
                "at {frame}"
            );
            assert_eq!(stream.position(), frame + (filled / channels) as u64);
        }
        assert!(matches!(stream.seek(sound.frames() + 1).unwrap_err().kind(), ErrorKind::SeekPastEnd { .. }));
    }
}

#[test]
fn loops_have_no_gap_whether_streamed_or_not() {
    for (name, looped) in [("loop_end", 427..984), ("plain", 0..1907)] {
        for pack in [streamed(media(name)), Project::with("a.ogg", media(name)).pack()] {
            let (whole, mut stream) =
                (read_all(pack.sound(0).unwrap()), pack.sound(0).unwrap().stream().unwrap());
            let wanted =
                [&whole[..looped.start * 2], &whole[looped.start * 2..looped.end * 2].repeat(4)].concat();
            let mut got = vec![0; wanted.len()];
            stream.set_looping(true);
            got.chunks_mut(334).for_each(|part| assert_eq!(stream.read(part).unwrap(), part.len()));
            assert_eq!(got, wanted);
        }
    }
}

#[test]
fn an_empty_sound_ends_even_when_looping() {
    let mut stream = streamed(media("no_frames")).sound(0).unwrap().stream().unwrap();
    stream.set_looping(true);
    assert_eq!(stream.read(&mut [0; 16]).unwrap(), 0);
}

#[test]
fn memory_does_not_grow_with_the_length() {
    let peak = |repeats| {
        let pack = streamed(media("plain").repeat(repeats));
        let mut stream = pack.sound(0).unwrap().stream().unwrap();
        allocation_counter::measure(|| while stream.read(&mut [0; 512]).unwrap() > 0 {}).bytes_max
    };
    assert_eq!(peak(2), peak(60));
}
