use std::time::Duration;

use glam::{IVec2, Vec2};
use lbp_save::ErrorKind;

use crate::RELEASES;
use crate::engine::*;
use crate::v2::{ELDER_LINE, QUEST_LINE};
use crate::v3::{Action, Creature, Hero, Settings, Thing, V3};

#[test]
fn each_releases_save_loads_in_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let expected = [(60.0, 0, false), (40.0, 0, true), (40.0, 25, true)];
    let mut identity = None;
    for (release, (health, gold, has_quest)) in RELEASES.into_iter().zip(expected) {
        release(folder.path()).unwrap();
        let mut play = Play::<V3>::start(folder.path()).unwrap();
        assert_eq!(play.profile.hero, Hero { name: "Ada".into(), health, gold });

        let profile = &mut play.profile;
        assert_eq!(profile.settings, Settings { volume: 0.5, subtitles: true });
        assert_eq!((profile.position, profile.played), (Vec2::new(1.5, -0.5), Duration::from_millis(500)));
        assert_eq!(profile.explored, [IVec2::new(1, 0), IVec2::new(1, -1)].into());
        assert_eq!(*identity.get_or_insert((profile.id, profile.began)), (profile.id, profile.began));
        let mut dice = fastrand::Rng::with_seed(DICE_SEED);
        dice.u64(..);
        assert_eq!(profile.dice, dice);

        let queue = vec![Action::Wait, Action::Bite(HERO)];
        let village = [
            (ELDER, &Thing::Person { met: true, line: ELDER_LINE }),
            (QUEST_GIVER, &Thing::Person { met: has_quest, line: QUEST_LINE }),
            (DOOR, &Thing::Door { open: true, creaks: true }),
            (WOLF, &Thing::Creature(Creature { species: "wolf", health: 40.0, target: Some(HERO), queue })),
        ];
        assert_eq!(play.world.iter().collect::<Vec<_>>(), village);
        assert_eq!(play.context.threats, [WOLF]);
        assert_eq!(play.report.added.contains(&QUEST_GIVER), !has_quest);

        play.travel(Place::Cellar).unwrap();
        let Some(&Thing::Spawner { child: Some(rat) }) = play.world.get(NEST) else { panic!("no rat") };
        assert_eq!(play.world.get(rat), Some(&Thing::Creature(Creature::new("rat"))));
        assert_eq!(play.world.len(), 2, "one barrel is smashed, and the author removed the other");
        assert_eq!(play.report.dropped, [OLD_BARREL]);
        assert_eq!((play.report.dangling[0].from, play.report.dangling[0].to), (rat, OLD_BARREL));
    }
    assert_eq!(RELEASES[0](folder.path()).unwrap_err().kind(), ErrorKind::TooNew);
}
