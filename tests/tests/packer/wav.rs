use mton_tests::media::{read_all, riff_chunk, samples_of, wav, wav_of};
use mton_tests::pack_bytes::position;
use mton_tests::{Project, case};

/// Where fields lie in a file with the shortest header.
const RIFF_SIZE: usize = 4;
const SAMPLE_RATE: usize = 24;
const BYTE_RATE: usize = 28;
const BLOCK_SIZE: usize = 32;
const BITS: usize = 34;
const DATA_SIZE: usize = 40;

fn with_field(mut file: Vec<u8>, at: usize, value: u32) -> Vec<u8> {
    let len = if matches!(at, BLOCK_SIZE | BITS) { 2 } else { 4 };
    file[at..at + len].copy_from_slice(&value.to_le_bytes()[..len]);
    file
}

/// The same sound under the extensible tag.
fn extensible(file: &[u8], valid_bits: u16) -> Vec<u8> {
    let (format, rest) = file[20..].split_at(file[16].into());
    let extra = format.get(18..).unwrap_or_default();
    let extension = [22 + extra.len() as u16, valid_bits, 0, 0].map(u16::to_le_bytes);
    let guid = [&format[..2], b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"].concat();
    let format = [b"\xfe\xff", &format[2..16], extension.as_flattened(), &guid, extra].concat();
    riff_chunk(b"RIFF", &[b"WAVE", &riff_chunk(b"fmt ", &format)[..], rest].concat())
}

fn decoded(file: Vec<u8>) -> Vec<i16> {
    read_all(Project::with("a.wav", file).pack().sound(0).unwrap())
}

#[test]
fn every_sample_size_rounds_to_sixteen_bits_and_clips() {
    let data = |tag, bits, bytes: &[u8]| decoded(wav_of(tag, 1, bits, &[riff_chunk(b"data", bytes)]));
    assert_eq!(data(1, 8, &[0, 128, 255]), [-32768, 0, 32512]);
    assert_eq!(data(1, 24, &[0x80, 1, 0, 0xff, 0xff, 0x7f, 0, 0, 0x80]), [2, 32767, -32768]);
    assert_eq!(
        data(1, 32, [0x1_7fff, -0x1_0000, i32::MAX].map(i32::to_le_bytes).as_flattened()),
        [1, -1, 32767]
    );
    assert_eq!(data(3, 32, [0.5, -2.0, f32::NAN].map(f32::to_le_bytes).as_flattened()), [16384, -32768, 0]);
    assert_eq!(data(3, 64, [1.0, -0.25].map(f64::to_le_bytes).as_flattened()), [32767, -8192]);
}

#[test]
fn surround_takes_vorbis_order() {
    let spec = hound::WavSpec {
        channels: 6,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    let [left, right, centre, bass, back_left, back_right] = [1_i16, 2, 3, 4, 5, 6];
    [left, right, centre, bass, back_left, back_right]
        .iter()
        .for_each(|&it| writer.write_sample(it).unwrap());
    writer.finalize().unwrap();
    assert_eq!(decoded(file.into_inner()), [left, centre, right, back_left, back_right, bass]);
}

#[test]
fn other_chunks_are_passed_over_and_a_sampler_loop_is_read() {
    let sampler = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0].map(u32::to_le_bytes);
    let chunks = [
        riff_chunk(b"LIST", b"odd"),
        riff_chunk(b"data", &[9; 8]),
        riff_chunk(b"smpl", sampler.as_flattened()),
    ];
    let pack = Project::with("a.wav", wav_of(1, 1, 16, &chunks)).pack();
    let sound = pack.sound(0).unwrap();
    assert_eq!((sound.samples().unwrap(), sound.loop_range()), (&[0x0909; 4][..], Some(1..3)));
}

#[test]
fn a_file_written_to_a_pipe_has_no_size() {
    // As ffmpeg, sox, arecord, lame, GStreamer and flac write it.
    for size in [0xffff_ffff, 0x7fff_effc, 0x8000_0000, 0x7fff_ffff, 0x7fff_0000, 0_u32] {
        let file = with_field(wav(1, &[1, 2, 3]), DATA_SIZE, size);
        assert_eq!(decoded(with_field(file, RIFF_SIZE, size.saturating_add(36))), [1, 2, 3], "{size:#x}");
    }
}

#[test]
fn rf64_has_its_sizes_elsewhere_or_not_at_all() {
    let rest = &with_field(wav(1, &[1, 2, 3]), DATA_SIZE, u32::MAX)[12..];
    let rf64 = |riff_size: u64, data_size: u64| {
        let sizes = [[riff_size, data_size, 0].map(u64::to_le_bytes).as_flattened(), &[0; 4]].concat();
        [b"RF64\xff\xff\xff\xffWAVE", &riff_chunk(b"ds64", &sizes)[..], rest].concat()
    };
    for (riff_size, data_size) in [(78, 6), (0, 0), (u64::MAX, u64::MAX)] {
        assert_eq!(decoded(rf64(riff_size, data_size)), [1, 2, 3]);
    }
    Project::with("a.wav", rf64(5_000_000_072, 5_000_000_000)).build().fails(&["a.wav", "truncated"]);
}

#[test]
fn only_known_mistakes_excuse_a_shortfall() {
    let samples: Vec<i16> = (0..100).collect();
    for (channels, rate, excused) in [
        (1, 8000, &[201, 236, 244][..]),
        (2, 22_050, &[201, 202, 203, 236, 244]),
        (1, 22_050, &[201, 236, 244, 398, 399, 400, 401, 402]),
    ] {
        for stated in (201..250).chain(395..405).chain([3_000_000_000]) {
            let file = with_field(with_field(wav(channels, &samples), SAMPLE_RATE, rate), DATA_SIZE, stated);
            if excused.contains(&stated) {
                assert_eq!(decoded(file), samples);
            } else {
                Project::with("a.wav", file).build().fails(&["a.wav", "truncated"]);
            }
        }
    }
}

#[test]
fn bits_and_channels_overrule_a_wrong_block_size() {
    let samples = [1000, -2000, 3000, -4000, 5000, -6000, 7000, -8000];
    for (channels, block_size) in [(1, 0), (1, 1), (1, 3), (1, 4), (2, 2), (2, 8), (2, 32)] {
        let file = with_field(wav(channels, &samples), BLOCK_SIZE, block_size);
        assert_eq!(decoded(with_field(file.clone(), BYTE_RATE, block_size * 8000)), samples);
        assert_eq!(decoded(file), samples);
    }
    let packed = wav_of(1, 1, 24, &[riff_chunk(b"data", &[1, 2, 3].repeat(4))]);
    assert_eq!(decoded(with_field(packed, BLOCK_SIZE, 4)), [0x0302; 4]);
}

#[test]
fn twenty_four_bits_are_found_at_either_end_of_thirty_two() {
    let wide = |values: [i32; 2]| {
        wav_of(1, 1, 32, &[riff_chunk(b"data", values.map(i32::to_le_bytes).as_flattened())])
    };
    let (low, unextended, top) =
        ([0x12_3401, -0x43_2101], [0x12_3401, 0xbc_deff], [0x1234_0100, -0x4321_0100]);
    for file in [low, unextended, top].map(wide) {
        assert_eq!(decoded(extensible(&file, 24)), [0x1234, -0x4321]);
        assert_eq!(decoded(with_field(file, BITS, 24)), [0x1234, -0x4321]);
    }
    // These fit either end, so the kind of header decides. Without spare bits, quiet is just quiet.
    let either = wide([0x12_3400, -0x43_2100]);
    assert_eq!(decoded(extensible(&either, 24)), [0x12, -0x43]);
    assert_eq!(decoded(with_field(either, BITS, 24)), [0x1234, -0x4321]);
    assert_eq!(decoded(wide(low)), [0x12, -0x43]);
    let fuller = with_field(wide([0x1234_5678, 1]), BITS, 24);
    Project::with("a.wav", &fuller).build().ok().says(&["a.wav", "all 32"]);
    assert_eq!(decoded(fuller), [0x1234, 0]);
}

#[test]
fn companded_samples_are_expanded() {
    for (tag, bytes, wanted) in [
        (6, [0xd5, 0x55, 0xaa, 0x2a], [8, -8, 32256, -32256]),
        (7, [0xff, 0x7e, 0x80, 0], [0, -8, 32124, -32124]),
    ] {
        let file = wav_of(tag, 2, 8, &[riff_chunk(b"data", &bytes)]);
        assert_eq!(decoded(extensible(&file, 8)), wanted);
        assert_eq!(decoded(file), wanted);
    }
}

#[test]
fn adpcm_ends_where_its_fact_chunk_or_its_last_block_does() {
    for name in ["ms_stereo", "ima_stereo"] {
        let [file, wanted] =
            ["wav", "s16"].map(|extension| case(&format!("wild/codings/{name}.{extension}")));
        let (wanted, data) = (samples_of(&wanted), position(&file, b"data") + 8);
        assert_eq!(decoded(file.clone()), wanted);
        assert_eq!(decoded(extensible(&file, 4)), wanted);

        // A block of 512 bytes, and 64 of the next.
        let short = decoded(with_field(file[..data + 576].to_vec(), data - 4, 576));
        assert_eq!(short, wanted[..2 * if name == "ms_stereo" { 500 + 52 } else { 505 + 57 }]);

        let mut bad_state = file.clone();
        bad_state[data..data + 4].fill(0xee);
        for bad in [bad_state, with_field(file.clone(), BLOCK_SIZE, 1024), with_field(file, BLOCK_SIZE, 0)] {
            Project::with("a.wav", bad).build().fails(&["a.wav", "ADPCM"]);
        }
    }
}

#[test]
fn a_long_adpcm_sound_decodes_in_pieces() {
    let file = case("wild/ms_adpcm.wav");
    let (header, blocks) = file.split_at(position(&file, b"data") + 8);
    let long = with_field([header, &blocks.repeat(100)].concat(), header.len() - 4, u32::MAX);
    assert_eq!(decoded(long), samples_of(&case("wild/ms_adpcm.s16")).repeat(100));
}

#[test]
fn a_loop_that_is_not_forward_is_written_out() {
    // What is heard from the start, round the loop twice.
    let heard: [(u32, &[i16]); 2] = [(1, &[0, 1, 2, 3, 2, 1, 2, 3, 2]), (2, &[0, 1, 2, 3, 2, 1, 3, 2, 1])];
    for (direction, wanted) in heard {
        let sampler = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, direction, 1, 3, 0, 0].map(u32::to_le_bytes);
        let samples = [0, 1, 2, 3, 4].map(i16::to_le_bytes);
        let chunks =
            [riff_chunk(b"smpl", sampler.as_flattened()), riff_chunk(b"data", samples.as_flattened())];
        let project = Project::with("a.wav", wav_of(1, 1, 16, &chunks));
        assert_eq!(project.build().ok().stderr, "");
        let pack = project.pack();
        let (sound, samples) = (pack.sound(0).unwrap(), pack.sound(0).unwrap().samples().unwrap());
        let range = sound.loop_range().unwrap();
        let (start, end) = (range.start as usize, range.end as usize);
        assert_eq!([&samples[..end], &samples[start..end]].concat(), wanted);
        assert_eq!(samples.last(), Some(&4));
    }
}

#[test]
fn samples_past_the_stated_length_are_never_dropped_in_silence() {
    for samples in [[-3; 40], [0x4142; 40], std::array::from_fn(|at| at as i16 / 20)] {
        for stated in [0, 8] {
            let mut file = wav(1, &samples);
            file[DATA_SIZE] = stated;
            Project::with("a.wav", file).build().fails(&["a.wav", "never finished"]);
        }
    }
    for trailer in [&[0; 99][..], b"TAG of an old tagger", b"ID3\x03\0\0\0\0\0\0", b"LIST\x40\0\0\0cut"] {
        assert_eq!(decoded([&wav(1, &[1, 2]), trailer].concat()), [1, 2]);
    }
}

#[test]
fn cut_compressed_and_impossible_files_are_refused() {
    let (whole, data) = (wav(1, &[1, 2, 3]), [riff_chunk(b"data", &[0; 8])]);
    for (file, word) in [
        (whole[..whole.len() - 1].to_vec(), "truncated"),
        (whole[..30].to_vec(), "truncated"),
        (wav_of(2, 1, 8, &data), "ADPCM"),
        (wav_of(1, 0, 16, &data), "impossible"),
    ] {
        Project::with("a.wav", file).build().fails(&["a.wav", word, "help"]);
    }
}
