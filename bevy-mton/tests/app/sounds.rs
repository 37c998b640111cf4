use bevy::audio::{Decodable, Source};
use bevy::prelude::*;
use bevy_mton::LoopingSound;

use crate::support::*;

fn samples(pack: &bevy_mton::pack_runtime::Pack, name: &str) -> Vec<f32> {
    let sound = pack.sound(name).unwrap();
    let mut samples = vec![0.0; sound.frames() as usize];
    sound.stream().unwrap().read_f32(&mut samples).unwrap();
    samples
}

#[test]
fn an_audio_source_plays_a_raw_sound_and_a_streamed_one() {
    let pack = Project::island().build();
    let mut app = app_with(pack.clone(), default());
    for name in ["bump.wav", "surf.wav"] {
        let (decoder, stored) = (value::<AudioSource>(&mut app, name).decoder(), samples(&pack, name));
        assert_eq!((decoder.sample_rate().get(), decoder.channels().get()), (11025, 1));
        let played: Vec<f32> = decoder.collect();
        assert_eq!(played.len(), stored.len(), "{name}");
        assert!(played.iter().zip(&stored).all(|(a, b)| (a - b).abs() <= 2.0 / 32768.0), "{name}");
    }
}

#[test]
fn a_looping_sound_goes_round_its_marks() {
    for stream in [false, true] {
        let project =
            Project::new(&format!("[[rule]]\nmatch = '*.wav'\nloop = [9000, 20000]\nstream = {stream}"));
        let pack = project.write("a.wav", include_bytes!("../../examples/assets/surf.wav")).build();
        let sound: LoopingSound = value(&mut app_with(pack.clone(), default()), "a.wav");
        let stored = samples(&pack, "a.wav");
        let expected = [&stored[..20000], &stored[9000..20000], &stored[9000..20000]].concat();
        assert!(sound.decoder().take(expected.len()).eq(expected));
    }
}

#[test]
fn a_meta_file_leaves_a_sound_free_to_loop() {
    let meta = r#"(meta_format_version: "1.0", asset: Load(loader: "bevy_audio::audio_source::AudioLoader", settings: ()))"#;
    let project = Project::new("");
    let mut app = project
        .write("a.wav", include_bytes!("../../examples/assets/bump.wav"))
        .write("a.wav.meta", meta)
        .app();
    assert_eq!(value::<LoopingSound>(&mut app, "a.wav").decoder().sample_rate().get(), 11025);
    assert_eq!(value::<AudioSource>(&mut app, "a.wav").decoder().sample_rate().get(), 11025);
}

#[test]
fn a_folder_of_mp3_and_flac_loads() {
    let project = Project::new("");
    project.write("all/a.mp3", include_bytes!("../../../tests/cases/formats/tone.mp3"));
    let mut app = project.write("all/b.flac", include_bytes!("../../../tests/cases/formats/tone.flac")).app();
    let folder = server(&app).load_folder("all");
    let folder = settle(&mut app, folder).unwrap();
    let sounds = get(&app, &folder).handles.iter().map(|handle| handle.clone().typed::<AudioSource>());
    assert_eq!(sounds.filter(|sound| get(&app, sound).decoder().count() > 0).count(), 2);
}
