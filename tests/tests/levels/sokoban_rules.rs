//! The Sokoban rules, and their solver against a plain search.

use std::collections::{BTreeSet, HashSet};

use puzzle_rules::{Direction, Limit, Outcome, Play, Rules};

use crate::support::{directions, puzzles, untimed};

const WIDTH: usize = 7;

#[test]
fn a_step_is_a_move_and_only_a_lone_box_can_be_pushed() {
    let puzzle = puzzles("a.xsb", "#########\n#.$ @$*.#\n#########").remove(0);
    let mut play = Play::new(puzzle.clone());
    let made: Vec<_> = directions("urlll").map(|direction| play.make(direction)).collect();
    assert_eq!(made, [false, false, true, true, false]);
    assert_eq!(puzzle.notation(play.moves()), "lL");
    assert!(!play.is_won());
}

#[test]
fn boxes_and_goals_out_of_reach() {
    let text = "7#|#@$.#*#|7#\n\n8#|#@$#$..#|8#\n\n8#|#@$..#$#|8#\n\n4#|#@*#|4#";
    let outcomes: Vec<_> = puzzles("a.xsb", text).iter().map(|puzzle| puzzle.solve(untimed())).collect();
    let expected = [
        Outcome::Solved(vec![Direction::Right]),
        Outcome::Unsolvable,
        Outcome::Unsolvable,
        Outcome::Solved(vec![]),
    ];
    assert_eq!(outcomes, expected);
}

#[test]
fn a_room_too_large_for_the_search_over_pushes_is_still_solved() {
    let puzzle = puzzles("a.xsb", "300#|#@$.295-#|297(#298-#|)300#").remove(0);
    assert_eq!(puzzle.solve(untimed()), Outcome::Solved(vec![Direction::Right]));
}

#[test]
fn the_search_keeps_to_its_memory() {
    let puzzle = puzzles("a.xsb", "9#|#7-#|#-5$-#|#3-@3-#|#7-#|#-5.-#|9#").remove(0);
    assert_eq!(puzzle.solve(untimed().with_memory(2000)), Outcome::GaveUp(Limit::Memory));
}

/// Boxes are pulled off their goals, so most can be solved; some are then moved at random.
fn random_room(random: &mut fastrand::Rng) -> Vec<u8> {
    let is_inside = |at: &usize| (1..WIDTH - 1).contains(&(at % WIDTH)) && (1..5).contains(&(at / WIDTH));
    let mut floor: Vec<usize> = (0..WIDTH * 6).filter(is_inside).collect();
    random.shuffle(&mut floor);
    floor.truncate(random.usize(16..=19));
    let goals = &floor[1..random.usize(3..=6)];
    let (mut player, mut boxes) = (floor[0], goals.to_vec());
    for _ in 0..600 {
        let offset = [1, -1, WIDTH as isize, -(WIDTH as isize)][random.usize(..4)];
        let (next, behind) = (player.wrapping_add_signed(offset), player.wrapping_add_signed(-offset));
        if floor.contains(&next) && !boxes.contains(&next) {
            boxes.iter_mut().filter(|at| **at == behind).for_each(|at| *at = player);
            player = next;
        }
    }
    let anywhere = floor[random.usize(..floor.len())];
    if random.bool() && anywhere != player && !boxes.contains(&anywhere) {
        boxes[0] = anywhere;
    }
    let cell = |at| {
        let standing = if at == player {
            b"@+"
        } else if boxes.contains(&at) {
            b"$*"
        } else {
            b" ."
        };
        if floor.contains(&at) { standing[usize::from(goals.contains(&at))] } else { b'#' }
    };
    (0..WIDTH * 6).map(cell).collect()
}

/// Breadth-first over single steps, sharing no code with the rules.
fn fewest_moves(room: &[u8]) -> Option<usize> {
    let find =
        |marks: &[u8]| (0..room.len()).filter(|&at| marks.contains(&room[at])).collect::<BTreeSet<_>>();
    let goals = find(b".*+");
    let mut frontier = vec![(find(b"@+").pop_first()?, find(b"$*"))];
    let (mut seen, mut moves) = (HashSet::new(), 0);
    while !frontier.is_empty() {
        for (player, boxes) in std::mem::take(&mut frontier) {
            if boxes == goals {
                return Some(moves);
            }
            for next in [player - 1, player + 1, player - WIDTH, player + WIDTH] {
                let (mut boxes, beyond) = (boxes.clone(), (next * 2).wrapping_sub(player));
                let is_free = room[next] != b'#'
                    && (!boxes.remove(&next) || room[beyond] != b'#' && boxes.insert(beyond));
                if is_free && seen.insert((next, boxes.clone())) {
                    frontier.push((next, boxes));
                }
            }
        }
        moves += 1;
    }
    None
}

#[test]
fn the_solver_agrees_with_breadth_first_search() {
    let mut random = fastrand::Rng::with_seed(4);
    let rooms: Vec<_> = (0..200).map(|_| random_room(&mut random)).collect();
    let text = |room: &Vec<u8>| room.chunks(WIDTH).collect::<Vec<_>>().join(&b'\n');
    let puzzles = puzzles("a.xsb", rooms.iter().map(text).collect::<Vec<_>>().join(&b"\n\n"[..]));
    let (mut long, mut unsolvable) = (0, 0);
    for (room, puzzle) in rooms.iter().zip(puzzles) {
        let (outcome, mut play) = (puzzle.solve(untimed()), Play::new(puzzle));
        let found = match outcome {
            Outcome::Solved(moves) => {
                assert!(moves.iter().all(|&direction| play.make(direction)) && play.is_won());
                Some(moves.len())
            }
            _ => None,
        };
        assert_eq!(found, fewest_moves(room), "\n{}", String::from_utf8_lossy(&text(room)));
        long += usize::from(found > Some(12));
        unsolvable += usize::from(found.is_none());
    }
    assert!(long > 20 && unsolvable > 20, "the rooms are too alike: {long} long, {unsolvable} unsolvable");
}
