//! A level's solution, played from the start on a board of its own. The player's run is left alone.

use pack_runtime::Level;
use puzzle_rules::{Direction, Outcome, Play, Puzzle};

use super::bars;
use crate::advice::Search;
use crate::window::animator::Animator;
use crate::window::audio::Speaker;
use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::theme;

const SECONDS_BETWEEN_MOVES: f32 = 0.3;

pub struct Replay {
    play: Play<Puzzle>,
    animator: Animator,
    solution: Solution,
    is_paused: bool,
}

enum Solution {
    Sought(Search),
    Found(Outcome<Direction>),
}

impl Replay {
    /// Shows the author's solution if it still wins, and otherwise the solver's.
    pub fn new(level: &Level, puzzle: Puzzle) -> Self {
        let play = Play::new(puzzle);
        let solution = match level.solution().and_then(|letters| play.rules().winning_moves(letters)) {
            Some(moves) => Solution::Found(Outcome::Solved(moves)),
            None => Solution::Sought(Search::start(&play)),
        };
        Self { animator: Animator::new(&play), play, solution, is_paused: false }
    }

    pub fn update(&mut self, seconds: f32, level: &Level, speaker: &Speaker) {
        self.animator.advance(seconds, speaker);
        if let Solution::Sought(search) = &self.solution
            && let Some(outcome) = search.poll()
        {
            self.solution = Solution::Found(outcome);
        }
        if !self.is_paused && self.animator.seconds_at_rest() > SECONDS_BETWEEN_MOVES {
            self.step(level, speaker);
        }
    }

    fn step(&mut self, level: &Level, speaker: &Speaker) {
        if let Solution::Found(Outcome::Solved(moves)) = &self.solution
            && let Some(&direction) = moves.get(self.play.moves().len())
            && self.play.make(direction)
        {
            self.animator.forward(level, &self.play, direction, speaker);
        }
    }

    /// Says whether the replay is over.
    pub fn obey(&mut self, command: Command, level: &Level, speaker: &Speaker) -> bool {
        match command {
            Command::Back | Command::ShowSolution => return true,
            Command::Confirm => self.is_paused = !self.is_paused,
            Command::Move(Direction::Right) | Command::Redo => {
                self.is_paused = true;
                self.step(level, speaker);
            }
            Command::Move(Direction::Left) | Command::Undo => {
                self.is_paused = true;
                if let Some(direction) = self.play.undo() {
                    self.animator.backward(level, &self.play, direction);
                }
            }
            _ => {}
        }
        false
    }

    pub fn draw(&self, canvas: &Canvas, top: f32, level: &Level, caption: &str) {
        let remark = match &self.solution {
            Solution::Sought(_) => "Thinking...".to_owned(),
            Solution::Found(Outcome::Solved(moves)) => {
                canvas.words.fill("Move {0} of {1}", &[&self.play.moves().len(), &moves.len()])
            }
            Solution::Found(Outcome::Unsolvable) => "This level cannot be won.".to_owned(),
            Solution::Found(Outcome::GaveUp(_)) => "This one is too hard to solve here.".to_owned(),
        };
        self.animator.draw(canvas, bars::remark(canvas, top, &remark, theme::HINT), level);
        bars::header(canvas, caption, canvas.words.get("The solution"));
        let keys = [
            ("Enter", if self.is_paused { "Go on" } else { "Pause" }, Command::Confirm),
            ("Z", "Back", Command::Undo),
            ("Y", "Step", Command::Redo),
            ("Esc", "My turn", Command::Back),
        ];
        bars::footer(canvas, &keys);
    }
}
