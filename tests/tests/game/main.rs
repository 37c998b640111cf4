//! The `puzzle` program.

#[cfg(target_os = "linux")]
mod adapter;
#[cfg(target_os = "linux")]
mod desktop;
mod edits;
mod history;
mod loose;
mod mistakes;
mod mods;
mod playing;
mod shipped;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use mton_tests::{Project, Ran, binary};
use serde_json::{Value, json};

/// The game in a project's folder, with its saves in `saves`.
trait Player {
    fn puzzle_command(&self, arguments: &[&str]) -> Command;

    fn puzzle(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.puzzle_command(arguments))
    }

    #[track_caller]
    fn play(&self, level: &str, moves: &str) -> Value {
        self.puzzle(&["--level", level, "--moves", moves]).ok().json()
    }

    #[track_caller]
    fn status(&self) -> Value {
        self.puzzle(&["--status"]).ok().json()
    }
}

impl Player for Project {
    fn puzzle_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(binary("puzzle"));
        command.current_dir(self.path("")).args(["--saves", "saves"]).args(arguments);
        command
    }
}

/// A built project of one file of levels, and no sprites or sounds.
fn with_levels(text: &str) -> Project {
    let project = Project::default();
    edit_levels(&project, text);
    project
}

fn edit_levels(project: &Project, text: &str) {
    project.put("levels.lvl", text);
    project.summary();
}

/// A project that has a copy of these entries of assets-src.
#[cfg(target_os = "linux")]
fn with_shipped(entries: &[&str]) -> Project {
    let (project, mut pending) =
        (Project::default(), Vec::from_iter(entries.iter().map(|it| it.to_string())));
    while let Some(name) = pending.pop() {
        let path = mton_tests::repository("assets-src").join(&name);
        match path.read_dir() {
            Ok(files) => {
                pending.extend(files.map(|it| format!("{name}/{}", it.unwrap().file_name().display())))
            }
            Err(_) => project.put(&name, std::fs::read(path).unwrap()),
        }
    }
    project
}

/// A row of the status's `levels`.
fn row(id: &str, completed: bool, best_moves: Option<u32>) -> Value {
    json!({"id": id, "completed": completed, "best_moves": best_moves})
}

/// The current level's move count, and the cell of its first entity of this kind.
#[track_caller]
fn moves_and_cell(status: &Value, kind: &str) -> (u64, [u64; 2]) {
    let current = &status["current"];
    let entity = current["entities"].as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap();
    (current["moves"].as_u64().unwrap(), ["x", "y"].map(|axis| entity[axis].as_u64().unwrap()))
}
