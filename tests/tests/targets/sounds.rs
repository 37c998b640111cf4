use std::f64::consts::{PI, TAU};

use mton_tests::media::{read_all, wav};
use mton_tests::ogg_file::with_comments;
use mton_tests::{Project, case};
use pack_runtime::{Encoding, ErrorKind, Pack};

use crate::support::*;

fn converted(keys: &str, file: Vec<u8>) -> Pack {
    with_keys(keys).and(if file.starts_with(b"OggS") { "a.ogg" } else { "a.wav" }, file).pack()
}

fn samples(keys: &str, file: Vec<u8>) -> Vec<i16> {
    read_all(converted(keys, file).sound(0).unwrap())
}

fn power(samples: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = samples.len() as f64;
    samples.map(|it| it * it).sum::<f64>() / count
}

/// How much louder `wanted` is than its difference from `got`, in decibels.
fn clarity(got: &[i16], wanted: &[i16]) -> f64 {
    assert_eq!(got.len(), wanted.len());
    let noise = power(got.iter().zip(wanted).map(|(&a, &b)| f64::from(a) - f64::from(b)));
    10.0 * (power(wanted.iter().map(|&it| it.into())) / noise).log10()
}

/// The sweep rises to the source's limit in two seconds. Resampled, it must be the same sweep for as long as both
/// rates can hold it, and then nothing. All else is an alias, an image or noise.
#[test]
fn a_resampled_sweep_has_no_alias_above_minus_80_decibels() {
    const HEIGHT: f64 = 30_000.0;
    for (from, to) in
        [(48_000, 22_050), (44_100, 32_000), (96_000, 44_100), (22_050, 48_000), (44_100, 48_000)]
    {
        let (top, limit) = (f64::from(from) / 2.0, f64::from(from.min(to)) / 2.0);
        // Faded in, since a sudden start is not of one frequency.
        let sweep = |time: f64| {
            HEIGHT * (PI * top * time * time / 2.0).sin() * (PI / 2.0 * (time * 20.0).min(1.0)).sin().powi(2)
        };
        let source: Vec<i16> =
            (0..2 * from).map(|at| sweep(f64::from(at) / f64::from(from)).round() as i16).collect();
        let got = samples(&format!("sample_rate = {to}"), wav_at(from, 1, &source));
        assert_eq!(got.len() as u32, 2 * to);
        let (mut worst, mut windows) = (f64::MIN, 0);
        for (window, start) in got.chunks_exact(256).zip((0..).step_by(256)) {
            let time = |at: usize| (start + at) as f64 / f64::from(to);
            let share = match [time(0), time(256)].map(|time| top * time / 2.0) {
                [_, highest] if highest < 0.9 * limit => 1.0,
                [lowest, highest] if lowest > limit && highest < 0.99 * top => 0.0,
                _ => continue,
            };
            let error =
                power(window.iter().enumerate().map(|(at, &it)| f64::from(it) - share * sweep(time(at))));
            (worst, windows) = (worst.max(10.0 * (error / (HEIGHT * HEIGHT / 2.0)).log10()), windows + 1);
        }
        println!("{from} to {to}: {worst:.1} dB");
        assert!(
            worst < -80.0 && windows * 256 * 10 > got.len() * 8,
            "{from} to {to}: {worst} dB in {windows} windows"
        );
    }
}

#[test]
fn lengths_and_loops_are_exact_however_they_are_stored() {
    for stream in [false, true] {
        for (frames, to, wanted, looped) in [
            (44_100, 48_000, 48_000, 109..48_000),
            (1001, 8000, 182, 18..182),
            (101, 44_101, 101, 100..101),
            (5000, 44_100, 5000, 100..5000),
        ] {
            let keys = format!("stream = {stream}, sample_rate = {to}, loop = [100, {frames}]");
            let pack = converted(&keys, wav_at(44_100, 1, &tone(frames, 50.0)));
            let sound = pack.sound(0).unwrap();
            assert_eq!((sound.sample_rate(), sound.frames(), sound.loop_range()), (to, wanted, Some(looped)));
            assert_eq!(read_all(sound).len() as u64, wanted);
        }
        for frames in [0, 1, 2] {
            let keys = format!("stream = {stream}, sample_rate = 8000, loop = true");
            assert_eq!(samples(&keys, wav_at(44_100, 1, &tone(frames, 50.0))).len(), frames.min(1));
        }
    }
}

/// A pure tone's next sample follows from its last two, so whatever doesn't is a click.
#[test]
fn a_loop_has_no_click() {
    const PERIOD: usize = 37;
    for (looped, frames) in [
        (0..PERIOD * 101, PERIOD * 101),
        (1000..1000 + PERIOD * 90, 1000 + PERIOD * 90),
        (555..555 + PERIOD * 20, 9000),
    ] {
        for (keys, rate, most) in [
            ("stream = false", 48_000, 40.0),
            ("stream = false", 32_000, 60.0),
            ("stream = true, quality = 8", 48_000, 400.0),
        ] {
            let keys = format!("{keys}, sample_rate = {rate}, loop = [{}, {}]", looped.start, looped.end);
            let pack = converted(&keys, wav_at(44_100, 1, &tone(frames, PERIOD as f64)));
            let (mut stream, mut played) = (pack.sound(0).unwrap().stream().unwrap(), vec![0; 20_000]);
            stream.set_looping(true);
            stream.read(&mut played).unwrap();
            let factor = 2.0 * (TAU * 44_100.0 / f64::from(rate) / PERIOD as f64).cos();
            let surprise =
                |it: &[i16]| (f64::from(it[2]) - factor * f64::from(it[1]) + f64::from(it[0])).abs();
            let worst = played[600..].windows(3).map(surprise).fold(0.0, f64::max);
            assert!(worst < most, "{keys}: a step of {worst} in a tone of 16,000");
        }
    }
}

#[test]
fn channels_are_mixed_without_clipping() {
    assert_eq!(samples("channels = 1", wav(2, &[100, 300, 32767, 32767, -5, 5])), [200, 32767, 0]);
    assert_eq!(samples("channels = 2", wav(1, &[7, -32768])), [7, 7, -32768, -32768]);
    // In WAV's order: left, right, centre, subwoofer, and the two behind.
    let alone =
        |channel: usize| std::array::from_fn::<i16, 6, _>(|at| if at == channel { 10_000 } else { 0 });
    let surround = [alone(0), alone(2), alone(3), alone(5), [32767; 6]].concat();
    assert_eq!(
        samples("channels = 2", wav(6, &surround)),
        [4142, 0, 2929, 2929, 0, 0, 0, 2929, 32767, 32767]
    );
}

#[test]
fn a_rule_overrides_the_files_own_loop() {
    let looped = |keys, file| converted(keys, file).sound(0).unwrap().loop_range();
    let file = || case("media/loop_end.ogg");
    assert_eq!(looped("stream = true", file()), Some(427..984));
    assert_eq!(looped("stream = true, loop = [5, 50]", file()), Some(5..50));
    assert_eq!(looped("loop = false", file()), None);
    assert_eq!(looped("loop = true", wav(1, &[0; 9])), Some(0..9));
    assert_eq!(looped("loop = [1, 2]", with_comments(&file(), &["LOOPSTART=nonsense"])), Some(1..2));
}

#[test]
fn any_source_is_streamed_and_quality_sets_its_size() {
    let source: Vec<i16> =
        tone(30_000, 61.0).iter().zip(tone(30_000, 7.3)).map(|(&a, b)| a + b / 2).collect();
    let [low, high] = [4, 10].map(|quality| {
        let pack = converted(&format!("stream = true, quality = {quality}"), wav_at(44_100, 1, &source));
        let sound = pack.sound(0).unwrap();
        assert_eq!(sound.asset().encoding(), Encoding::Streamed);
        (sound.asset().stored_size(), clarity(&read_all(sound), &source))
    });
    assert!(low.0 < high.0 && high.0 < 20_000 && low.1.min(high.1) > 30.0, "{low:?} {high:?}");

    for name in ["tone.flac", "tone.mp3", "surround.flac"] {
        let read = |keys| {
            read_all(with_keys(keys).and(name, case(&format!("formats/{name}"))).pack().sound(0).unwrap())
        };
        assert!(clarity(&read("stream = true, quality = 10"), &read("stream = false")) > 12.0, "{name}");
    }
}

#[test]
fn vorbis_that_is_already_as_wanted_is_not_encoded_again() {
    let stored = |keys: &str| {
        let pack = converted(&format!("stream = true, {keys}"), case("media/plain.ogg"));
        let sound = pack.sound(0).unwrap();
        (sound.sample_rate(), sound.asset().crc32())
    };
    let (rate, crc) = stored("loop = false");
    assert_eq!(stored(&format!("sample_rate = {rate}, channels = 2")).1, crc);
    for keys in ["quality = 2", "channels = 1", "sample_rate = 12345"] {
        assert_ne!(stored(keys).1, crc);
    }
}

#[test]
fn a_stream_takes_a_loop_at_run_time_and_gives_floats() {
    for keys in ["stream = true", "stream = false"] {
        let pack = converted(keys, case("media/loop_end.ogg"));
        let (whole, mut stream) =
            (read_all(pack.sound(0).unwrap()), pack.sound(0).unwrap().stream().unwrap());
        for bad in [7..7, 0..whole.len() as u64] {
            assert!(matches!(stream.set_loop_range(bad).unwrap_err().kind(), ErrorKind::BadLoop { .. }));
        }
        assert_eq!(stream.loop_range(), 427..984);
        stream.set_loop_range(10..25).unwrap();
        stream.set_looping(true);
        let wanted = [&whole[..20], &whole[20..50].repeat(3)].concat();
        let mut got = vec![0.0; wanted.len()];
        assert_eq!(stream.read_f32(&mut got).unwrap(), wanted.len());
        assert!(got.iter().map(|it| it * 32768.0).eq(wanted.into_iter().map(f32::from)));
    }
}

#[test]
fn bad_combinations_say_why() {
    let with = |keys, file: Vec<u8>| -> Project { with_keys(keys).and("a.wav", file) };
    let short = || wav(1, &[0; 10]);
    assert_refused(
        &with("quality = 3", short()),
        &["a.wav", "`quality` is for sounds that have `stream = true`"],
    );
    assert_refused(&with("stream = true, quality = 80", short()), &["-1 to 10"]);
    assert_refused(&with("loop = [5, 11]", short()), &["a.wav", "ends at frame 11", "has 10", "pack.toml:2"]);
    assert_refused(&with("loop = [5, 5]", short()), &["does not end after it starts"]);
    assert_refused(&with("channels = 6", short()), &["1 to 2"]);
    assert_refused(&with("mips = true", short()), &["`mips` is for textures"]);
    assert_refused(&with("channels = 2", wav(9, &[0; 9])), &["a.wav", "9 channels"]);
    assert_refused(&with("sample_rate = 8000", wav_at(50, 1, &[0])), &["50 Hz", "resampled"]);
    assert_refused(&with("stream = true", wav_at(384_000, 1, &[0])), &["384000 Hz", "`sample_rate`"]);
}

#[test]
fn every_rate_that_is_allowed_can_be_encoded() {
    for (rate, quality) in [(1000, -1), (1000, 10), (7999, 5), (11_025, -1), (192_000, -1), (192_000, 10)] {
        let keys = format!("stream = true, quality = {quality}");
        assert_eq!(samples(&keys, wav_at(rate, 2, &tone(600, 40.0))).len(), 600);
    }
}
