//! What `packer solve` says besides the solution.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use level_tools::{Budget, explore};
use mton_tests::{Project, Ran, case};
use puzzle_rules::{Direction, Limit, Outcome, Puzzle, Rules, State};
use serde_json::json;

use crate::support::{puzzles, untimed};

fn solve(name: &str, text: impl AsRef<[u8]>, flags: &str) -> Ran {
    Project::with(name, text).packer(&format!("solve src/{name} --time-limit 600 {flags}"))
}

#[track_caller]
fn assert_prints(ran: &Ran, lines: &[&str]) {
    assert!(ran.text().contains(&(lines.join("\n") + "\n")), "{}", ran.text());
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let ran = solve("a.lvl", "1SR\nWDW\nWGW", "--show").ok();
    let steps = ["  start     1 right   2 down", "  1SR       .1S       ..S", "  WDW       WdW       WdW"];
    assert_prints(&ran, &[&steps[..], &["  WGW       WGW       W1W"]].concat());
    assert_prints(&solve("a.xsb", "5#|#@$.#|5#", "--show").ok(), &["  #@$.#     # @*#"]);
}

#[test]
fn an_unsolvable_level_shows_what_can_be_reached_and_what_stands_in_the_way() {
    let walled_in =
        solve("a.lvl", case("authors/walled-in.lvl"), "").fails(&["cannot reach the goal at 3,1"]);
    assert_prints(&walled_in, &["  W1WGW   WoWGW"]);
    let ran =
        solve("a.lvl", "e = floor + door id=east\n1.R.eG", "").fails(&["the door `east` at 4,0 never opens"]);
    assert_prints(&ran, &["  no roll can reach the plate at 2,0"]);
    assert_prints(&ran, &["  1.R.DG   o~~oDG"]);
    solve("a.xsb", "5#|#$-.#|#-@-#|5#", "").fails(&["the box at 1,1 cannot reach any goal"]);
}

#[test]
fn pieces_that_change_nothing_are_noted() {
    let notes = |text: &[u8]| solve("a.lvl", text, "--json").ok().json()[0]["notes"].clone();
    let unused = ["roll at 2,2", "plate at 4,2", "door at 3,3"].map(|it| format!("the {it} is not needed"));
    assert_eq!(notes(&case("authors/unused-pieces.lvl")), json!(unused));
    assert_eq!(notes(b"1.S.\nWGWW"), json!(null), "the roll is what stops the slide");
    assert_eq!(notes(b"1PG\n..."), json!(null), "the block is never touched, but bars a short cut");
}

#[test]
fn figures_count_solutions_states_and_dead_ends() {
    let row = &solve("a.lvl", "1.\n.G", "--stats --json").ok().json()[0];
    assert_eq!([&row["shortest_solutions"], &row["states"], &row["dead_ends"]], [2, 4, 0]);
    // Crossing the puddle shuts the player in.
    assert_prints(
        &solve("a.lvl", "G1p.", "--stats").ok(),
        &["  1 shortest solution, 3 states, 33% dead ends"],
    );
}

fn ways_to_win(puzzle: &Puzzle, state: &State, moves: usize) -> u64 {
    if moves == 0 || puzzle.is_won(state) {
        return u64::from(moves == 0 && puzzle.is_won(state));
    }
    Direction::ALL
        .iter()
        .filter_map(|&it| puzzle.step(state, it))
        .map(|next| ways_to_win(puzzle, &next, moves - 1))
        .sum()
}

#[test]
fn the_figures_agree_with_trying_every_move_and_solving_from_every_state() {
    let (never, mut compared) = (AtomicBool::new(false), 0);
    let sokoban = puzzles("a.xsb", "6#|#@3-#|#-$$-#|#-..-#|6#");
    for puzzle in puzzles("a.lvl", case("slide/levels.lvl")).into_iter().chain(sokoban) {
        let found = explore(&puzzle, &Budget::start(untimed(), &never)).unwrap().figures;
        let Outcome::Solved(shortest) = puzzle.solve(untimed()) else {
            assert_eq!((found.shortest_solutions, found.dead_ends), (0, found.states));
            continue;
        };
        if shortest.len() > 10 || found.states > 1000 {
            continue;
        }
        let (mut seen, mut waiting) = (HashSet::new(), vec![puzzle.start()]);
        while let Some(mut state) = waiting.pop() {
            puzzle.normalize(&mut state);
            if seen.insert(state.clone()) && !puzzle.is_won(&state) {
                waiting.extend(Direction::ALL.iter().filter_map(|&it| puzzle.step(&state, it)));
            }
        }
        let dead =
            seen.iter().filter(|state| puzzle.solve_from(state, untimed(), &never) == Outcome::Unsolvable);
        let ways = ways_to_win(&puzzle, &puzzle.start(), shortest.len());
        assert_eq!(
            (found.states, found.dead_ends, found.shortest_solutions),
            (seen.len(), dead.count(), ways)
        );
        compared += 1;
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn a_search_can_be_cancelled() {
    let cancelled = AtomicBool::new(true);
    for puzzle in [puzzles("a.lvl", "1#G"), puzzles("a.xsb", "6#|#@-$.#|6#")].concat() {
        assert_eq!(
            puzzle.solve_from(&puzzle.start(), untimed(), &cancelled),
            Outcome::GaveUp(Limit::Cancelled)
        );
        assert_eq!(explore(&puzzle, &Budget::start(untimed(), &cancelled)).err(), Some(Limit::Cancelled));
    }
}
