//! Another game's rules, through the `Rules` trait.

use std::time::Duration;

use mton_tests::Project;
use puzzle_rules::{Limit, Outcome, Play, Puzzle, Rules};

use crate::support::untimed;

/// A frog hops one pad or two along a row, and must not land in water.
struct Pond(Vec<bool>);

impl Pond {
    fn new(row: &str) -> Self {
        let config = "[levels]\nrules = \"none\"\nlegend = { o = \"pad\", \"~\" = \"water\" }";
        let pack = Project::with("pack.toml", config).and("pond.lvl", row).pack();
        let level = pack.level(0).unwrap();
        assert!(Puzzle::new(&level).unwrap_err().message.contains("`none`"));
        Self((0..level.width()).map(|x| level.tile(x, 0) == Some("pad")).collect())
    }
}

impl Rules for Pond {
    type State = usize;
    type Move = isize;

    fn moves(&self) -> &[isize] {
        &[-1, 1, 2]
    }

    fn start(&self) -> usize {
        0
    }

    fn step(&self, at: &usize, hop: isize) -> Option<usize> {
        at.checked_add_signed(hop).filter(|&next| self.0.get(next) == Some(&true))
    }

    fn is_won(&self, at: &usize) -> bool {
        at + 1 == self.0.len()
    }
}

#[test]
fn it_gets_the_solver() {
    assert_eq!(Pond::new("oo~ooo").solve(untimed()), Outcome::Solved(vec![1, 2, 2]));
    assert_eq!(Pond::new("o").solve(untimed()), Outcome::Solved(vec![]));
    assert_eq!(Pond::new("oo~~o").solve(untimed()), Outcome::Unsolvable);
}

#[test]
fn it_gets_limits() {
    let long = Pond(vec![true; 100_000]);
    assert_eq!(long.solve(untimed().with_memory(10_000)), Outcome::GaveUp(Limit::Memory));
    assert_eq!(long.solve(untimed().with_time(Duration::ZERO)), Outcome::GaveUp(Limit::Time));
}

#[test]
fn it_gets_undo() {
    let mut play = Play::new(Pond::new("oo~o"));
    assert_eq!([2, 1, 2].map(|hop| play.make(hop)), [false, true, true]);
    assert!(play.is_won());
    assert_eq!((play.undo(), *play.state()), (Some(2), 1));
}
