use mton_tests::Project;
use mton_tests::media::{read_all, riff_chunk, wav, wav_of};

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
    let mut file = wav(1, &[1, 2, 3]);
    file[40..44].fill(0xff);
    assert_eq!(decoded(file), [1, 2, 3]);
}

#[test]
fn samples_past_the_stated_length_are_never_dropped_in_silence() {
    for samples in [[-3; 40], [0x4142; 40], std::array::from_fn(|at| at as i16 / 20)] {
        for stated in [0, 8] {
            let mut file = wav(1, &samples);
            file[40] = stated;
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
