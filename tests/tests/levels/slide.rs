//! Each of the slide rules in docs/levels.md.

use mton_tests::{Project, case, case_rows};
use puzzle_rules::{Outcome, Play, Puzzle, Rules};

use crate::support::{directions, puzzles, untimed};

/// Plays the moves, then draws the grid as it stands, with `|` between rows and `d` for an open door.
#[track_caller]
fn after(text: &str, moves: &str) -> String {
    let pack = Project::with("a.lvl", text).pack();
    let level = pack.level(0).unwrap();
    let mut play = Play::new(Puzzle::new(&level).unwrap());
    directions(moves).for_each(|direction| _ = play.make(direction));
    let tile = |x, y| match level.tile(x, y).unwrap() {
        "wall" => 'W',
        "snow" => '#',
        "goal" => 'G',
        _ => '.',
    };
    let row = |y| (0..level.width()).map(|x| tile(x, y)).collect::<Vec<_>>();
    let mut rows: Vec<_> = (0..level.height()).map(row).collect();
    let bottom_first =
        [("plate", "RR"), ("door", "dD"), ("passable", "pP"), ("roll", "SS"), ("player", "11")];
    for (kind, letters) in bottom_first {
        let placed = level.entities().zip(play.rules().placements(play.state()));
        for (_, now) in placed.filter(|(entity, _)| entity.kind() == kind) {
            rows[now.y as usize][now.x as usize] = letters.as_bytes()[usize::from(now.closed)].into();
        }
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("|")
}

#[test]
fn rule_1_edges_walls_solid_passables_and_shut_doors_are_closed() {
    assert_eq!(after("..1G", "l"), "1..G");
    assert_eq!(after("1..WG", "r"), "..1WG");
    assert_eq!(after("1..PG", "r"), "..1PG");
    assert_eq!(after("1.RDG", "r"), "..1DG", "only rolls cover plates");
}

#[test]
fn rule_1_a_door_is_open_while_all_its_plates_are_covered() {
    assert_eq!(after("1SR.DG", "r"), ".1S.dG");
    assert_eq!(after("1SR.DG", "rr"), "..1SDG");
    assert_eq!(after("RS1SRDG", "l"), "S1.SRDG");
    assert_eq!(after("RS1SRDG", "lrr"), "S..1SdG");
}

#[test]
fn rule_1_a_plate_belongs_to_the_door_it_names_or_else_to_all() {
    let text = "a = floor + plate opens=x\nb = floor + door id=x\naS1SRbDG";
    assert_eq!(after(text, "l"), "S1.SRDDG");
    assert_eq!(after(text, "r"), "RS.1SDdG");
    assert_eq!(after(text, "rll"), "S1..SddG");
}

#[test]
fn rule_1_a_door_may_shut_on_its_occupant() {
    assert_eq!(after("1SRD.G", "rr"), "..1S.G", "open as things stood before the move");
    assert_eq!(after("1SRD.G", "rrr"), "..1S.G", "the roll can't be pushed out");
    assert_eq!(after("x = floor + door + player\nx..WRG", "r"), "D.1WRG", "the player can leave");
}

#[test]
fn rule_2_a_push_moves_one_cell_and_stops() {
    assert_eq!(after("1S...G", "r"), ".1S..G");
    assert_eq!(after("1S#.G", "rr"), "..1SG");
}

#[test]
fn rule_2_refused_pushes() {
    for text in ["G1S", "1SWG", "1SS.G", "1SG", "1SpG", "1SPG", "1SDRG"] {
        assert_eq!(after(text, "r"), text);
    }
}

#[test]
fn rule_2_a_rope_is_as_long_as_its_links() {
    assert_eq!(after("Wr...\n1S..G\nrope: 0,0 1,0 1,1", "rrr"), "W....|.1S.G");
    assert_eq!(after("..1.\nWrS.\n....\n....\n...G\nrope: 0,1 1,1 2,1", "dddd"), "....|W...|..1.|..S.|...G");
    assert_eq!(after("Sr...\n1S..G\nrope: 0,0 1,0 1,1", "rr"), "S....|.1S.G");
}

#[test]
fn rule_3_a_slide_stops_before_a_roll_and_on_snow_or_a_goal() {
    assert_eq!(after("1..S.G", "r"), "..1S.G");
    assert_eq!(after("1.#.#G", "r"), "..1.#G");
    assert_eq!(after("1.#.#G", "rr"), "..#.1G");
    assert_eq!(after("1.G..", "r"), "..1..");
    assert_eq!(after("1rR.WG\nW.W...\nrope: 0,1 1,0 2,1", "r"), "..R1WG|W.W...");
}

#[test]
fn rule_4_a_passable_turns_solid_once_left() {
    assert_eq!(after("1p..WG", "r"), ".P.1WG");
    assert_eq!(after("1p..WG", "rl"), ".P1.WG");
    assert_eq!(after("1.pWG", "rl"), "1.PWG");
    assert_eq!(after("1pS..G", "rr"), ".P1S.G");
}

#[test]
fn rule_5_a_goal_wins_and_an_idle_move_is_not_counted() {
    let mut play = Play::new(puzzles("a.lvl", "1#G").remove(0));
    let made: Vec<_> = directions("lurr").map(|direction| (play.make(direction), play.is_won())).collect();
    assert_eq!(made, [(false, false), (false, false), (true, false), (true, true)]);
    assert_eq!(play.moves().len(), 2);
}

#[test]
fn the_solver_finds_a_shortest_solution_of_each_case() {
    let (puzzles, rows) = (puzzles("a.lvl", case("slide/levels.lvl")), case_rows("slide/optimal.tsv"));
    assert_eq!(puzzles.len(), rows.len());
    for (puzzle, row) in puzzles.iter().zip(rows) {
        match puzzle.solve(untimed()) {
            Outcome::Solved(moves) => assert!(row[2].split(' ').any(|it| it == puzzle.notation(&moves))),
            outcome => assert_eq!((outcome, &*row[1]), (Outcome::Unsolvable, "unsolvable")),
        }
    }
}
