//! Plays stored solutions.

use pack_runtime::Level;

use crate::{Problem, RuleSet, Rules, Subject};

/// Where some letters lead from a level's start.
struct Replay<R: Rules> {
    state: R::State,
    /// Those that changed something.
    moves: Vec<R::Move>,
}

/// `visit` sees the state before and after each move that counts.
fn replay<R: Rules<Move: Into<char>>>(
    rules: &R,
    letters: &str,
    mut visit: impl FnMut(&R::State, char, &R::State),
) -> Result<Replay<R>, Problem> {
    let (mut state, mut moves) = (rules.start(), Vec::new());
    for (done, letter) in letters.chars().enumerate() {
        let Some(&how) = rules.moves().iter().find(|&&how| how.into() == letter) else {
            let known: Vec<String> = rules.moves().iter().map(|&how| format!("`{}`", how.into())).collect();
            let help = format!("the moves are {}", known.join(", "));
            return Err(Problem::new(format!("`{letter}` is not a move in a solution"), help)
                .about(Subject::Move(done)));
        };
        if rules.is_won(&state) {
            return Err(Problem::new(
                format!("the solution has won by letter {done}, but goes on"),
                "remove the rest",
            )
            .about(Subject::Solution));
        }
        if let Some(next) = rules.step(&state, how) {
            visit(&state, letter, &next);
            state = next;
            moves.push(how);
        }
    }
    Ok(Replay { state, moves })
}

/// Shows each move to `visit`, as far as the letters are moves.
pub(crate) fn follow<R: Rules<Move: Into<char>>>(
    rules: &R,
    letters: &str,
    visit: impl FnMut(&R::State, char, &R::State),
) {
    let _ = replay(rules, letters, visit);
}

/// The moves that count among these letters, if from the start they win with the last one.
pub fn winning_moves<R: Rules<Move: Into<char>>>(rules: &R, letters: &str) -> Option<Vec<R::Move>> {
    let Replay { state, moves } = replay(rules, letters, |_, _, _| ()).ok()?;
    rules.is_won(&state).then_some(moves)
}

/// The level if it is fit to play, with its errors and its warnings.
pub(crate) fn load<S: RuleSet>(rule_set: &S, level: &Level) -> (Option<S::Puzzle>, Vec<Problem>) {
    let (puzzle, mut problems) = match rule_set.load(level) {
        Ok(puzzle) => (Some(puzzle), Vec::new()),
        Err(problems) if problems.is_empty() => {
            (None, Problem::new("the rules refuse this level", "change it").into())
        }
        Err(problems) => (None, problems),
    };
    problems.extend(rule_set.warnings(level).into_iter().map(Problem::into_warning));
    (puzzle, problems)
}

/// All that can be known of a level without searching.
pub(crate) fn check<S: RuleSet>(rule_set: &S, level: &Level) -> Vec<Problem> {
    let (puzzle, problems) = load(rule_set, level);
    puzzle
        .and_then(|puzzle| check_solution(rule_set, &puzzle, level).err())
        .into_iter()
        .chain(problems)
        .collect()
}

/// Whether the start, each move from it, and the solution lead to the same states twice running.
pub(crate) fn is_steady<S: RuleSet>(rule_set: &S, level: &Level) -> bool {
    let states = || {
        let puzzle = rule_set.load(level).ok()?;
        let mut states = Vec::from_iter(puzzle.moves().iter().map(|&how| puzzle.step(&puzzle.start(), how)));
        states.push(Some(puzzle.start()));
        let end = replay(&puzzle, level.solution().unwrap_or_default(), |_, _, _| ());
        states.push(end.ok().map(|end| end.state));
        Some(states)
    };
    let first = states();
    first == states()
}

fn check_solution<S: RuleSet>(rule_set: &S, puzzle: &S::Puzzle, level: &Level) -> Result<(), Problem> {
    let Some(letters) = level.solution() else { return Ok(()) };
    let Replay { state, moves } = replay(puzzle, letters, |_, _, _| ())?;
    if !puzzle.is_won(&state) {
        let place =
            rule_set.player(puzzle, &state).map(|(x, y)| format!(": it leaves the player at {x},{y}"));
        let idle = letters
            .chars()
            .enumerate()
            .find(|&(at, letter)| moves.get(at).map(|&how| how.into()) != Some(letter));
        let idle = idle.map(|(at, letter)| format!("; its move {}, `{letter}`, does nothing", at + 1));
        let message =
            format!("the solution does not win{}{}", place.unwrap_or_default(), idle.unwrap_or_default());
        return Err(
            Problem::new(message, "`packer solve --write` puts in one that does").about(Subject::Solution)
        );
    }
    match level.par() {
        Some(par) if moves.len() < par as usize => {
            let message = format!("par is {par}, but the solution wins in {}", moves.len());
            let help = "par is the least number of moves; `packer solve --write` sets it";
            Err(Problem::new(message, help).about(Subject::Par))
        }
        _ => Ok(()),
    }
}
