//! A game's own rules, in a program that `[levels]` names.

use std::process::Stdio;

use mton_tests::{Project, Running, binary, corridor, wait_until};
use serde_json::Value;

fn config(manner: &str) -> String {
    format!("[levels]\nrules = 'slide'\nrun = ['{}', '{manner}']\n", binary("rules-program").display())
}

fn solved_corridor(manner: &str) -> Project {
    Project::with("pack.toml", config(manner)).and("a.lvl", "[level a]\nsolution: r\ngrid:\n1..G\n")
}

fn starts(project: &Project) -> Vec<String> {
    std::fs::read_to_string(project.path("started.log"))
        .unwrap_or_default()
        .lines()
        .map(str::to_owned)
        .collect()
}

fn is_running(process: &str) -> bool {
    let signal = std::process::Command::new("sh").args(["-c", &format!("kill -0 {process}")]).output();
    signal.unwrap().status.success()
}

#[test]
fn slide_through_the_protocol_answers_as_it_does_built_in() {
    let project = Project::copy_of("assets-src/levels");
    let solve = |flags: &str| project.packer(&format!("solve src --time-limit 600 {flags}")).ok();
    let built_in = ["--json --stats", "--show"].map(solve);
    assert!(built_in[0].json().as_array().unwrap().len() >= 30);
    project.put("pack.toml", config("whole"));
    assert_eq!(solve("--json --stats --allow-run").json(), built_in[0].json());
    assert_eq!(solve("--show --allow-run").text(), built_in[1].text());
    project.put("pack.toml", config("plain"));
    assert_eq!(solve("--json --stats --allow-run").json(), built_in[0].json());
    project.packer("check src --allow-run --strict").ok();
}

#[test]
fn problems_have_their_places_in_every_form() {
    for manner in ["whole", "plain", "lua"] {
        let levels = "[level a]\ngrid:\n1.DG\n\n[level b]\nsolution: r x\ngrid:\n1#.G\n\n[level c]\nsolution: l\ngrid:\n1.G\n";
        let project = Project::with("pack.toml", config(manner)).and("a.lvl", levels);
        let found = project.packer("check src --allow-run --json").json();
        let places = found.as_array().unwrap().iter().map(|it| (it["line"].as_u64(), it["column"].as_u64()));
        assert_eq!(
            Vec::from_iter(places),
            [(3, 3), (6, 13), (11, 11)].map(|(line, column)| (Some(line), Some(column)))
        );
        project
            .packer("check src/a.lvl --allow-run --short")
            .prints(&["a.lvl:3:3: error", "`x` is not a move"]);
    }
}

#[test]
fn it_starts_only_with_leave_and_only_after_a_change() {
    let project = solved_corridor("plain").and("rules.lua", "1");
    project.put("pack.toml", config("plain") + "uses = ['rules.lua']");
    for command in ["build src -o game.mton", "check src", "check src/a.lvl", "solve src"] {
        project.packer(command).fails(&["pack.toml:3", "--allow-run"]);
    }
    let starts_in_all = || {
        project.packer("build src -o game.mton --allow-run -j 1").ok();
        starts(&project).len()
    };
    assert_eq!([starts_in_all(), starts_in_all()], [1, 1]);
    project.put("rules.lua", "2");
    assert_eq!([starts_in_all(), starts_in_all()], [2, 2]);
    project.put("b.lvl", corridor("b", 2));
    assert_eq!(starts_in_all(), 3);
    assert!(!starts(&project).iter().any(|process| is_running(process)));
    let pack = project.read("game.mton");
    assert!(!String::from_utf8_lossy(&pack).contains("rules-program"));
    assert!(pack_runtime::Pack::read(project.path("game.mton")).unwrap().blobs().next().is_none());
}

#[test]
fn a_program_that_fails_is_named_with_its_cause() {
    let cases: [(&str, &[&str]); 8] = [
        ("crash", &["exit status: 7", "the mirror cracked"]),
        ("hang", &["no answer", "flushes"]),
        ("chatter", &["not valid", "Loading textures", "standard error"]),
        ("short", &["`expand`", "each list in `next` 4"]),
        ("spaces", &["`level`", "white space"]),
        ("random", &["not deterministic"]),
        ("hog", &["memory"]),
        ("flood", &["line of more than 64"]),
    ];
    for (manner, words) in cases {
        let project = solved_corridor(manner);
        let seconds = if manner == "hang" { 0 } else { 600 };
        let command = format!("solve src --allow-run --time-limit {seconds} --memory-limit 1");
        project.packer(&command).fails(words).says(&["a.lvl:1", "rules-program"]);
        assert!(!starts(&project).iter().any(|process| is_running(process)), "{manner}");
    }
    let found: Value = solved_corridor("crash").packer("check src --allow-run --json").json();
    assert_eq!(found[0]["output"][0], "the mirror cracked");
}

#[test]
fn a_program_that_always_fails_is_not_started_for_every_level() {
    let project = Project::with("pack.toml", config("crash"))
        .and("a.lvl", String::from_iter((1..50).map(|n| corridor(&format!("n{n}"), n))));
    project.packer("solve src --allow-run").fails(&["was not tried"]);
    assert!(starts(&project).len() <= 3);
}

#[test]
fn ctrl_c_stops_it() {
    for command in ["build src -o game.mton", "check src/a.lvl", "solve src --time-limit 600"] {
        let project = solved_corridor("hang");
        let mut packer =
            Running::start(project.command(&format!("{command} --allow-run")).stderr(Stdio::null()));
        wait_until("the program starts", || !starts(&project).is_empty());
        assert_eq!(packer.end_with("INT"), Some(130), "{command}");
        assert!(!is_running(&starts(&project)[0]), "{command}");
    }
}

#[test]
fn solve_writes_explains_and_says_how_far_it_got() {
    let levels = "[level a]\ngrid:\n1..G\nWSWW\n\n[level b]\ngrid:\n1..WG\n";
    let project = Project::with("pack.toml", config("plain")).and("a.lvl", levels);
    let solved = project
        .packer("solve src --allow-run --write")
        .fails(&["`b` is unsolvable", "can reach 2 positions"]);
    solved.prints(&["the roll at 1,1 is not needed", "1..WG   o.oWG"]);
    assert!(project.read("src/a.lvl").starts_with(b"[level a]\npar: 1\nsolution: r\n"));
    let hard = Project::with("a.xsb", "14#|#@11-#|#-10$-#|#12-#|#-10$-#|#12-#|#12-#|#-10.-#|#-10.-#|14#");
    hard.packer("solve src --memory-limit 1").ok().says(&["positions and no win in under"]);
}

#[test]
fn watch_solves_an_edit_with_it() {
    let project = solved_corridor("whole").and("table.cfg", "1");
    project.put("pack.toml", config("whole") + "uses = ['table.cfg']");
    let log = std::fs::File::create(project.path("watch.log")).unwrap();
    let _watch = Running::start(
        project.command("watch src -o game.mton --allow-run").stdout(log).stderr(Stdio::null()),
    );
    let has_said = |words: &str| String::from_utf8_lossy(&project.read("watch.log")).contains(words);
    wait_until("it watches", || has_said("watching"));
    project.edit("a.lvl", "1..G", "1#.G");
    wait_until("it solves", || has_said("a.lvl#a: now 2 moves"));
    project.put("table.cfg", "22");
    let answers = || String::from_utf8_lossy(&project.read("watch.log")).matches("now 2 moves").count();
    wait_until("new rules solve it again", || answers() == 2);
}

#[cfg(unix)]
#[test]
fn the_memory_of_what_a_launcher_starts_counts() {
    let run = format!("run = ['sh', '-c', '{} hog; exit']", binary("rules-program").display());
    let project = solved_corridor("hog").and("pack.toml", format!("[levels]\nrules = 'slide'\n{run}"));
    project.packer("solve src --allow-run --memory-limit 1").fails(&["of memory"]);
}

#[test]
fn a_mods_folder_is_solved_by_its_games_rules_with_only_a_run() {
    let project = solved_corridor("plain");
    project.packer("build src -o game.mton --allow-run").ok();
    project.edit("pack.toml", "rules = 'slide'\n", "");
    project.packer("solve src --mount game.mton --allow-run").ok().prints(&["solved 1 of 1"]);
    project.packer("render src -o a.png --mount game.mton").ok();
}
