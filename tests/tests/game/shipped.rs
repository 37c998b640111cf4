//! The levels in assets-src.

use mton_tests::{Project, Ran, repository};
use pack_runtime::Pack;

use crate::{Player, row};

fn build_shipped() -> (Project, Ran) {
    let project = Project::default();
    let built = Ran::of(project.command("build -o game.mton").arg(repository("assets-src"))).ok();
    (project, built)
}

#[test]
fn every_level_is_won_at_par_by_its_stored_solution() {
    let (project, _) = build_shipped();
    let pack = Pack::read(project.path("game.mton")).unwrap();
    assert!(pack.levels().len() >= 20);
    for (place, level) in pack.levels().enumerate() {
        // In two runs, so that every mechanic's state goes through the save.
        let solution = level.solution().unwrap();
        let (first, rest) = solution.split_at(solution.len() * 2 / 3);
        assert_eq!(project.play(level.id(), first)["levels"][place], row(level.id(), false, None));
        assert_eq!(project.play(level.id(), rest)["levels"][place], row(level.id(), true, level.par()));
    }
    let expected: Vec<_> = pack.levels().map(|level| row(level.id(), true, level.par())).collect();
    assert_eq!(project.status()["levels"].as_array(), Some(&expected));
}

#[test]
fn the_pack_builds_without_a_warning_and_has_one_atlas_page() {
    let (project, built) = build_shipped();
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    let pack = Pack::read(project.path("game.mton")).unwrap();
    assert_eq!(pack.pages().len(), 1);
    assert!(pack.textures().all(|sprite| sprite.region().is_some() && sprite.is_bled()));
}

/// With the memory that a hint has in a browser.
#[test]
fn the_solver_proves_every_par() {
    let files = repository("assets-src/levels").read_dir().unwrap().map(|file| file.unwrap().path());
    let project = Project::default();
    let solved =
        Ran::of(project.command("solve --strict --json --time-limit 600 --memory-limit 24").args(files))
            .ok()
            .json();
    assert!(solved.as_array().unwrap().iter().all(|level| level["status"] == "solved"));
}
