//! Undo, restart, and taking up a saved state.

use mton_tests::case;
use puzzle_rules::{Direction, Placement, Play, Rules};

use crate::support::puzzles;

#[test]
fn undo_retraces_every_state_and_each_can_be_restored() {
    let mut random = fastrand::Rng::with_seed(1);
    let boxes = puzzles("a.xsb", "7#|#5-#|#-$@$-#|#.3-.#|7#");
    for puzzle in puzzles("a.lvl", case("slide/levels.lvl")).into_iter().chain(boxes) {
        let (mut play, mut earlier) = (Play::new(puzzle.clone()), Vec::new());
        for direction in (0..60).map(|_| Direction::ALL[random.usize(..4)]) {
            let before = play.state().clone();
            let counted = play.make(direction);
            assert_eq!(counted, *play.state() != before);
            assert_eq!(puzzle.arrange(puzzle.placements(play.state())).as_ref(), Ok(play.state()));
            earlier.extend(counted.then_some((before, direction)));
        }
        for (state, direction) in earlier.into_iter().rev() {
            assert_eq!((play.undo(), play.state()), (Some(direction), &state));
        }
        assert_eq!((play.undo(), play.state()), (None, &puzzle.start()));
    }
}

#[test]
fn undo_stops_at_a_restored_state_and_restart_goes_past_it() {
    let puzzle = puzzles("a.lvl", "1##G").remove(0);
    let saved = puzzle.step(&puzzle.start(), Direction::Right).unwrap();
    let mut play = Play::from_state(puzzle.clone(), saved.clone());
    assert_eq!((play.undo(), play.state()), (None, &saved));
    play.make(Direction::Right);
    play.restart();
    assert_eq!((play.undo(), play.moves().len(), play.state()), (None, 0, &puzzle.start()));
}

#[test]
fn an_arrangement_that_the_rules_forbid_is_refused() {
    let puzzle = puzzles("a.lvl", "WrS1.PG\nrope: 0,0 1,0 2,0").remove(0);
    let (roll, player) = (1, 2);
    for (entity, x, words) in [
        (roll, 0, "wall"),
        (player, 7, "off the grid"),
        (player, 2, "one cell"),
        (roll, 6, "goal"),
        (player, 5, "solid"),
        (roll, 4, "rope"),
    ] {
        let mut placements: Vec<_> = puzzle.placements(&puzzle.start()).collect();
        placements[entity] = Placement::new(x, 0, false);
        assert!(puzzle.arrange(placements).unwrap_err().message.contains(words), "{words}");
    }
}
