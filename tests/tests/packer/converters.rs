//! `run` rules. The converters here are shell scripts, which note each run in a file beside the sources.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use mton_packer::Build;
use mton_tests::media::{noisy_pixels, noisy_png, pixels};
use mton_tests::{Project, Running, case, wait_until};
use pack_runtime::{LivePack, Pack};

const BUILD: &str = "build src -o game.mton --allow-run";

fn with_script(script: &str, keys: &str) -> Project {
    let rule = format!("[[rule]]\nmatch = '*.in'\nrun = ['sh', 'tool.sh', '{{in}}', '{{out}}']\n{keys}");
    Project::with("pack.toml", rule).and("tool.sh", format!("echo \"$1\" >> ../runs\n{script}\n"))
}

fn copier(keys: &str) -> Project {
    with_script("cp \"$1\" \"$2\"", keys)
}

fn runs(project: &Project) -> usize {
    fs::read_to_string(project.path("runs")).unwrap_or_default().lines().count()
}

fn built(project: &Project) -> Pack {
    assert_eq!(project.packer(BUILD).ok().stderr, "");
    Pack::read(project.path("game.mton")).unwrap()
}

fn blob(pack: &Pack, name: &str) -> String {
    String::from_utf8(pack.blob(pack.find_blob(name).unwrap()).unwrap().unpack().unwrap()).unwrap()
}

#[test]
fn nothing_starts_without_leave_even_if_its_result_is_known() {
    let project = copier("").and("a.in", "a").and("b.in", "b");
    let refusal = project.build().fails(&["src/a.in", "`sh`", "--allow-run", "pack.toml:2"]);
    assert_eq!((refusal.stderr.matches("error").count(), runs(&project)), (1, 0));
    project.packer("check src").fails(&["--allow-run"]);
    built(&project);
    project.build().fails(&["--allow-run"]);
}

#[test]
fn a_result_is_imported_as_its_extension_with_the_other_rules() {
    let project = copier("output = 'png'\natlas = 'a'").and("logo.in", noisy_png(3, 2, 1));
    let pack = built(&project);
    assert_eq!((pixels(&pack, "logo.in"), pack.pages().len()), (noisy_pixels(3, 2, 1), 1));
    assert_eq!(
        built(&copier("output = 'FLAC'").and("tune.in", case("formats/tone.flac")))
            .sound(0)
            .unwrap()
            .frames(),
        3000
    );
    let levels = built(&copier("output = 'xsb'").and("set.in", "#####\n#@$.#\n#####\n\n".repeat(2)));
    assert_eq!(levels.levels().map(|level| level.name()).collect::<Vec<_>>(), ["set.in#1", "set.in#2"]);
    assert_eq!(blob(&built(&copier("output = 'spv'").and("lit.in", "code")), "lit.in"), "code");
}

#[test]
fn without_the_two_words_it_reads_its_input_and_prints_its_result() {
    let rules = "rule = [{ match = '*.txt', run = ['tr', 'a-z', 'A-Z'] }, { match = 'b.txt', run = false, kind = 'blob' }]";
    let pack = built(&Project::with("pack.toml", rules).and("a.txt", "loud").and("b.txt", "quiet"));
    assert_eq!([blob(&pack, "a.txt"), blob(&pack, "b.txt")], ["LOUD", "quiet"]);
}

#[test]
fn a_files_name_stays_one_argument_and_never_becomes_an_option() {
    let project = Project::with("pack.toml", "rule = [{ match = '*.in', run = ['cp', '{in}', '{out}'] }]");
    let names = ["--help.in", "a b; touch x.in", "$(touch x).in", "{out}.in", "{in}'\".in"];
    names.iter().for_each(|name| project.put(name, name));
    let pack = built(&project);
    assert_eq!(names.map(|name| blob(&pack, name)), names);
    assert_eq!(fs::read_dir(project.path("src")).unwrap().count(), names.len() + 1);
}

#[test]
fn it_runs_again_only_when_something_that_it_reads_changes() {
    let project =
        with_script("cat \"$1\" parts/* ../shared.txt > \"$2\"", "uses = ['parts/*', '../shared.txt']");
    let project = project.and("a.in", "a").and("parts/1.txt", "1").and("../shared.txt", "s");
    let step = |wanted: &str, wanted_runs: usize| {
        assert_eq!((&*blob(&built(&project), "a.in"), runs(&project)), (wanted, wanted_runs))
    };
    step("a1s", 1);
    step("a1s", 1);
    project.put("pack.toml", [&project.read("src/pack.toml")[..], b"\ncompress = true"].concat());
    fs::remove_file(project.path("game.mton.state")).unwrap();
    step("a1s", 1);
    project.put("a.in", "b");
    step("b1s", 2);
    project.put("parts/1.txt", "2");
    step("b2s", 3);
    project.put("parts/3.txt", "3");
    step("b23s", 4);
    project.put("../shared.txt", "t");
    step("b23t", 5);
    project.put("tool.sh", "echo >> ../runs; printf new > \"$2\"");
    step("new", 6);
    assert_eq!(
        fs::read_dir(project.path("game.mton.converted")).unwrap().count(),
        2,
        "old results were kept"
    );

    project.packer(&format!("{BUILD} --force --depfile game.d")).ok();
    let depfile = String::from_utf8(project.read("game.d")).unwrap();
    assert!(
        ["src/tool.sh", "src/parts/3.txt", "src/../shared.txt"].iter().all(|input| depfile.contains(input)),
        "{depfile}"
    );
    assert!(!depfile.contains("converted") && runs(&project) == 7);
}

#[test]
fn a_new_version_of_the_program_counts_and_is_never_an_output() {
    let project =
        Project::with("pack.toml", "rule = [{ match = '*.in', run = ['../tool'] }]").and("a.in", "");
    for word in ["old", "new"] {
        project.put("../tool", format!("#!/bin/sh\nprintf {word}"));
        fs::set_permissions(project.path("tool"), fs::Permissions::from_mode(0o755)).unwrap();
        assert_eq!(blob(&built(&project), "a.in"), word);
    }
    project.packer("build src -o tool --allow-run").fails(&["tool", "did not write"]);
}

#[test]
fn a_program_that_never_repeats_itself_survives_the_loss_of_its_result() {
    let project = with_script("cp ../runs \"$2\"", "").and("a.in", "a");
    built(&project);
    fs::remove_file(project.path("game.mton")).unwrap();
    for entry in fs::read_dir(project.path("game.mton.converted")).unwrap().map(Result::unwrap) {
        if entry.path().extension().is_none() {
            fs::write(entry.path(), "./b.in\n").unwrap();
        }
    }
    assert_eq!(blob(&built(&project), "a.in"), "./a.in\n./a.in\n");
}

#[test]
fn the_cache_spares_another_checkout_and_a_check_the_run() {
    let cache = tempfile::tempdir().unwrap();
    for wanted_runs in [1, 0] {
        let project = copier("").and("a.in", "a");
        let build = Build::new(project.path("src")).allow_run(true).cache(cache.path());
        build.check().unwrap();
        assert!(!project.listing().iter().any(|name| name.starts_with("game")));
        build.write(project.path("game.mton")).unwrap();
        assert_eq!(
            (runs(&project), &*blob(&Pack::read(project.path("game.mton")).unwrap(), "a.in")),
            (wanted_runs, "a")
        );
    }
}

#[test]
fn a_failure_is_reported_with_what_the_program_printed() {
    let fails = |script: &str, words: &[&str]| {
        with_script(script, "output = 'png'").and("a.in", "a").packer(BUILD).fails(words)
    };
    let loud = "seq 9000; printf '\\033[31mline 3:\\033[0m no such shape\\n' >&2; exit 7";
    assert!(
        fails(loud, &["src/a.in", "`sh` failed", ": 7", "> line 3: no such shape", "pack.toml:2"])
            .stderr
            .len()
            < 20_000
    );
    fails("echo all is well", &["wrote no file", "> all is well"]);
    fails("echo text > \"$2\"", &["src/a.in", "in what `sh` made of it", "not a PNG"]);
    fails("cp \"$1\" \"$2\"; echo b > \"$1\"", &["changed during the build"]);
    for (keys, words) in [
        ("run = ['no-such-program']", "no such program"),
        ("run = 'cp {in} {out}'", "each argument apart"),
        ("run = []", "names no program"),
        ("run = ['{in}']", "name alone"),
        ("output = 'png'", "goes with `run`"),
        ("run = ['cat']\noutput = '../x'", "an extension"),
        ("run = ['cat']\nuses = ['gone.txt']", "gone.txt"),
        ("run = ['cat']\nuses = ['../*.h']", "matches no file"),
        ("run = ['./a.in']", "not executable"),
        ("run = ['true', '{in}']", "gave no result"),
        ("run = ['sh', '-c', 'echo no such shape; exit 3']", "> no such shape"),
        ("run = ['cat']\nedition = 2", "to the top"),
    ] {
        Project::with("pack.toml", format!("[[rule]]\nmatch = '*.in'\n{keys}"))
            .and("a.in", "a")
            .packer(BUILD)
            .fails(&["pack.toml:", words]);
    }
}

#[test]
fn ctrl_c_stops_the_program_and_all_that_it_started() {
    for command in [BUILD, "watch src -o game.mton --allow-run", "check src --allow-run"] {
        // The child holds a named pipe open, whose reader sees its end only once the child is gone.
        let project = with_script("sleep 1000 > ../pipe & wait", "").and("a.in", "a");
        mton_tests::Ran::of(std::process::Command::new("mkfifo").arg(project.path("pipe"))).ok();
        let mut packer = Running::start(project.command(command).stderr(std::process::Stdio::null()));
        let pipe = File::open(project.path("pipe")).unwrap();
        assert_eq!(packer.end_with("INT"), Some(130), "{command}");
        let reader = std::thread::spawn(|| std::io::read_to_string(pipe));
        wait_until("the child ended", || reader.is_finished());
        assert!(!project.path("game.mton").exists());
    }
}

#[test]
fn watch_follows_the_source_and_what_its_converter_uses() {
    let project = with_script("cat \"$1\" ../elsewhere/part > \"$2\"", "uses = ['../elsewhere/part']");
    let project = project.and("a.in", "a").and("../elsewhere/part", "1");
    let mut packer = Running::start(&mut project.command("watch src -o game.mton --allow-run -q"));
    wait_until("the first build", || project.path("game.mton").exists());
    let mut live = LivePack::open(project.path("game.mton")).unwrap();
    for (file, text, wanted) in [("a.in", "b", "b1"), ("../elsewhere/part", "2", "b2")] {
        project.put("../saved", text);
        fs::rename(project.path("saved"), project.source(file)).unwrap();
        wait_until(wanted, || live.poll().is_ok() && blob(live.pack(), "a.in") == wanted);
    }
    assert_eq!((packer.end_with("INT"), runs(&project)), (Some(0), 3));
}

#[test]
fn any_file_that_an_argument_names_counts_but_a_log() {
    let rule = "rule = [{ match = '*.in', run = ['sh', '-c', 'cat \"$0\"; echo >> \"$1\"', '../palette', '../runs.log'] }]";
    let project = Project::with("pack.toml", rule).and("a.in", "").and("../runs.log", "");
    for colour in ["red", "red", "blue"] {
        project.put("../palette", colour);
        assert_eq!(blob(&built(&project), "a.in"), colour);
    }
    assert_eq!(project.read("runs.log"), b"\n\n");
    project.put("../b.in", "precious");
    project.packer("build src -o b.in --allow-run").fails(&["did not write"]);
}

#[test]
fn watch_runs_a_failing_converter_once_and_stops_a_stuck_one_when_it_is_mended() {
    let project = with_script("date +%N | tee complaint.txt >&2; exit 1", "").and("a.in", "a");
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project.command("watch src -o game.mton --allow-run");
    let _packer = Running::start(watch.stdout(log.try_clone().unwrap()).stderr(log));
    let says =
        |words: &str| wait_until(words, || String::from_utf8_lossy(&project.read("log")).contains(words));
    says("watching");
    project.put("b.png", "not a picture");
    says("b.png");
    assert_eq!(runs(&project), 1);
    project.remove("b.png");
    project.put("tool.sh", "touch ../stuck; sleep 1000");
    wait_until("it got stuck", || project.path("stuck").exists());
    project.put("tool.sh", "cp \"$1\" \"$2\"");
    says("the errors are mended");
}

#[test]
fn arguments_are_passed_as_they_were_typed() {
    let rule = "rule = [{ match = '*.in', run = ['printf', 'e\u{301}'], output = 'txt' }]";
    let pack = built(&Project::with("pack.toml", rule).and("a.in", "x"));
    assert_eq!(pack.blob(0).unwrap().bytes().unwrap(), "e\u{301}".as_bytes());
}

#[test]
fn a_change_to_one_of_many_used_files_spoils_no_later_build() {
    let rule = "rule = [{ match = '*.in', run = ['sh', '-c', 'echo new > 0.inc; cat'], output = 'txt', uses = ['*.inc'] }]";
    let project = Project::with("pack.toml", rule).and("a.in", "a");
    (0..40).for_each(|n| project.put(&format!("{n}.inc"), "old"));
    for _ in 0..2 {
        project.put("0.inc", "the old one");
        project.packer("build src -o game.mton --allow-run").fails(&["0.inc", "changed during the build"]);
    }
}
