use std::fmt;

use serde::{Deserialize, Serialize};

/// Something about a level that its rules don't allow, or that is likely a mistake.
///
/// ```
/// let problem = level_tools::Problem::new("this mirror is in a wall", "move it").at(3, 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// The remedy.
    pub help: String,
    /// The part of the level concerned.
    pub subject: Subject,
    is_warning: bool,
    output: Vec<String>,
}

/// The part of a level that a [`Problem`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Subject {
    /// The level as a whole.
    Level,
    /// The cell at this column and row.
    Cell(u32, u32),
    /// One of its ropes, and one of that rope's points, each counted from 0.
    Rope(usize, usize),
    /// Its stored solution.
    Solution,
    /// One letter of that, counted from 0.
    Move(usize),
    /// Its `par`.
    Par,
    /// No part of it: its rules have failed.
    Rules,
}

impl Problem {
    /// An error in the level as a whole.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: help.into(),
            subject: Subject::Level,
            is_warning: false,
            output: Vec::new(),
        }
    }

    /// A failure of the rules themselves.
    pub fn in_rules(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(message, help).about(Subject::Rules)
    }

    pub(crate) fn unsteady() -> Self {
        let help = "give the same result for the same level, state and move; look for random numbers, the order of a \
                    set, and memory that was never set";
        Self::in_rules("is not deterministic: it gave two answers to one question", help)
    }

    pub(crate) fn with_output(self, output: Vec<String>) -> Self {
        Self { output, ..self }
    }

    /// The last lines that a program printed to standard error before it failed.
    pub fn output(&self) -> &[String] {
        &self.output
    }

    /// Whether it is about the rules, and says nothing of the level.
    pub fn is_in_rules(&self) -> bool {
        self.subject == Subject::Rules
    }

    /// Points at a cell.
    #[must_use]
    pub fn at(self, x: u32, y: u32) -> Self {
        self.about(Subject::Cell(x, y))
    }

    /// Points at any part.
    #[must_use]
    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// False if the level can be played all the same.
    pub fn is_error(&self) -> bool {
        !self.is_warning
    }

    /// Whether it is about the stored solution or the par, which an edit to the grid outdates.
    pub fn is_about_solution_or_par(&self) -> bool {
        matches!(self.subject, Subject::Solution | Subject::Move(_) | Subject::Par)
    }
}

impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.help)
    }
}

impl std::error::Error for Problem {}
