use levels_text::{Dialect, Level, Parsed, native, sokoban};
use mton_packer::{Build, Diagnostic};
use mton_tests::{Project, case};
use puzzle_rules::{Direction, Limits, Puzzle};

/// The levels of a file that has nothing wrong with it.
#[track_caller]
pub fn clean(parsed: Parsed) -> Vec<Level> {
    assert_eq!(parsed.diagnostics, []);
    parsed.levels.into_iter().map(|parsed| parsed.level).collect()
}

#[track_caller]
pub fn level(text: &str) -> Level {
    level_in(text, &slide())
}

#[track_caller]
pub fn level_in(text: &str, dialect: &Dialect) -> Level {
    let [level] = clean(native::parse(text, "bare", dialect)).try_into().unwrap();
    level
}

#[track_caller]
pub fn collection(text: &str) -> Vec<Level> {
    clean(sokoban::parse(text, "set"))
}

/// No rules, and the kind `thing` with code 1 and these fields.
pub fn dialect_with(fields: &[&str]) -> Dialect {
    let mut dialect = Dialect::new("none");
    dialect.declare_actor("thing", Some(1)).unwrap();
    fields.iter().for_each(|field| dialect.declare_field("thing", field).unwrap());
    dialect
}

/// The `pack.toml` and the three forms of the level in tests/cases/editor.
pub fn editor_project() -> Project {
    let names = ["pack.toml", "level.lvl", "level.json", "level.bin"];
    names.iter().fold(Project::default(), |project, name| project.and(name, case(&format!("editor/{name}"))))
}

/// Every error and warning that checking the project gives.
pub fn findings(project: &Project) -> Vec<Diagnostic> {
    match Build::new(project.path("src")).check() {
        Ok(summary) => summary.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

/// Asserts one error and no other finding, at this line and column, saying each of these.
#[track_caller]
pub fn assert_one_error(project: &Project, position: (usize, usize), words: &[&str]) {
    let found = findings(project);
    let shown = found.iter().map(|it| format!("{it}\n")).collect::<String>();
    assert!(matches!(&*found, [only] if only.is_error()), "expected only {words:?}, got:\n{shown}");
    assert_eq!(found[0].position(), Some(position), "{shown}");
    assert!(found[0].help().is_some(), "no remedy in:\n{shown}");
    words.iter().for_each(|word| assert!(shown.contains(word), "no {word:?} in:\n{shown}"));
}

#[track_caller]
pub fn puzzles(name: &str, text: impl AsRef<[u8]>) -> Vec<Puzzle> {
    Project::with(name, text).pack().levels().map(|level| Puzzle::new(&level).unwrap()).collect()
}

pub fn directions(letters: &str) -> impl Iterator<Item = Direction> {
    letters.chars().map(|letter| Direction::from_letter(letter).unwrap())
}

/// So that no test depends on the machine's speed.
pub fn untimed() -> Limits {
    Limits::default().with_time(std::time::Duration::MAX)
}

/// The notation of a project that names no rules.
pub fn slide() -> Dialect {
    puzzle_rules::rule_sets().dialect(None)
}
