//! What a game sees.

use std::hint::black_box;

use mton_tests::media::noisy_pixels;
use mton_tests::pack_bytes::Aligned;
use pack_runtime::{ErrorKind, Kind, Pack, TextureId};

use crate::everything;

#[test]
fn fetching_allocates_nothing() {
    let project = everything::project();
    project.summary();
    let pack = Pack::open(project.path("game.mton")).unwrap();
    let allocations = allocation_counter::measure(|| {
        black_box(pack.texture(pack.find_texture("wall.png").unwrap()).unwrap().pixels().unwrap());
        black_box(pack.texture(pack.find_texture("sprites/a.png").unwrap()).unwrap().region().unwrap());
        black_box(pack.sound(pack.find_sound("click.wav").unwrap()).unwrap().samples().unwrap());
        black_box(pack.blob(pack.find_blob("data/font.bin").unwrap()).unwrap().bytes().unwrap());
        let level = pack.level(pack.find_level_by_id("gate").unwrap()).unwrap();
        black_box((level.title(), level.tile(1, 2).unwrap(), level.ropes().count()));
        black_box(level.entities().find_map(|entity| entity.property("opens")).unwrap());
        black_box((pack.assets().map(|asset| asset.name().len()).sum::<usize>(), pack.clone()));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn payloads_are_borrowed_from_the_bytes_and_aligned() {
    let bytes: &'static Aligned = Box::leak(Box::new(Aligned::new(&everything::bytes())));
    let pack = Pack::from_bytes(bytes).unwrap();
    let wall = pack.texture(pack.find_texture("wall.png").unwrap()).unwrap();
    let pixels = wall.pixels().unwrap();
    assert_eq!((wall.width(), wall.height(), pixels), (3, 2, &*noisy_pixels(3, 2, 1)));
    assert!(bytes.as_ref().as_ptr_range().contains(&pixels.as_ptr()));
    assert!(pack.assets().all(|asset| asset.offset().is_multiple_of(16)));
}

#[test]
fn misaligned_bytes_are_refused() {
    let shifted: &'static Aligned =
        Box::leak(Box::new(Aligned::new(&[&[0][..], &everything::bytes()].concat())));
    let error = Pack::from_bytes(&shifted.as_ref()[1..]).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Misaligned), "{error}");
}

#[test]
fn a_strangers_bytes_are_checked_as_their_file_would_be() {
    let (mut stack, mut bytes) = (pack_runtime::Stack::new(), everything::bytes());
    stack.mount_bytes(bytes.clone()).unwrap();
    let small = pack_runtime::MountLimits::default().with_bytes(100);
    let error = stack.clone().with_limits(small).mount_bytes(bytes.clone()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OverLimit { .. }), "{error}");
    bytes[stack.texture("bled.png").unwrap().asset().offset() as usize] ^= 1;
    assert!(stack.mount_bytes(bytes).unwrap_err().to_string().contains("bled.png"));
    assert_eq!(stack.packs().len(), 1);
}

#[test]
fn a_pack_that_is_mounted_without_copying_is_still_checked() {
    let (project, mut bytes) = (everything::project(), everything::bytes());
    let limits = pack_runtime::MountLimits::default().without_copying();
    let mut stack = pack_runtime::Stack::new().with_limits(limits);
    std::fs::write(project.path("sound.mton"), &bytes).unwrap();
    stack.mount(project.path("sound.mton")).unwrap();
    bytes[stack.texture("bled.png").unwrap().asset().offset() as usize] ^= 1;
    std::fs::write(project.path("damaged.mton"), bytes).unwrap();
    assert!(stack.mount(project.path("damaged.mton")).unwrap_err().to_string().contains("bled.png"));
}

#[test]
fn no_index_wraps_round() {
    let pack = everything::project().pack();
    assert_eq!(pack.texture(TextureId::new(7)).unwrap().index().get(), 7);
    for error in [pack.texture(8), pack.texture(-1), pack.texture(usize::MAX)].map(Result::unwrap_err) {
        assert!(matches!(error.kind(), ErrorKind::NoSuchIndex { kind: Kind::Texture, .. }), "{error}");
    }
    assert_eq!((pack.find_texture("click.wav"), pack.find_texture("Wall.png")), (None, None));
}

#[test]
fn another_thread_keeps_a_sound_alive() {
    let pack = everything::project().pack();
    let mut stream = pack.sound(pack.find_sound("click.wav").unwrap()).unwrap().stream().unwrap();
    drop(pack);
    let mut samples = [0; 8];
    let filled =
        std::thread::scope(|scope| scope.spawn(|| stream.read(&mut samples)).join().unwrap().unwrap());
    assert_eq!(samples[..filled], [1, -1, 300, -300, 7, 8]);
}
