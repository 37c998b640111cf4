//! `packer solve --write`.

use mton_tests::{Project, case};

#[track_caller]
fn assert_written(before: impl AsRef<[u8]>, after: impl AsRef<[u8]>) {
    let project = Project::with("a.lvl", before);
    project.packer("solve --write src").ok();
    assert_eq!(
        project.read("src/a.lvl").escape_ascii().to_string(),
        after.as_ref().escape_ascii().to_string()
    );
    assert!(!project.packer("solve --write src").ok().text().contains("wrote"));
    assert_eq!(project.path("src").read_dir().unwrap().count(), 1);
    project.build().ok();
}

#[test]
fn old_values_are_replaced_and_missing_lines_added() {
    let stale = String::from_utf8(case("authors/stale-solution.lvl")).unwrap();
    assert_written(&stale, stale.replace("dr", "rd"));
    for (before, after) in [
        ("1#G", "par: 2\nsolution: rr\n1#G"),
        ("; note\n\n  1#G\n", "; note\n\n  par: 2\n  solution: rr\n  1#G\n"),
        ("[level a]\ntitle: A\ngrid:\n1#G", "[level a]\ntitle: A\npar: 2\nsolution: rr\ngrid:\n1#G"),
        ("PAR :  17  ; so far\nSolution:\tl d ; hm\n1#G", "PAR :  2  ; so far\nSolution:\trr ; hm\n1#G"),
        ("par:\nsolution: ; later\n1#G", "par: 2\nsolution: rr ; later\n1#G"),
        ("solution: l\n1#G\npar: 1", "solution: rr\n1#G\npar: 2"),
        ("solution: l\n1#G", "par: 2\nsolution: rr\n1#G"),
    ] {
        assert_written(before, after);
    }
}

#[test]
fn the_authors_own_solution_stays_if_it_is_as_short() {
    for own in ["rd", "dr"] {
        assert_written(
            format!("par: 9\nsolution: {own}\n1.\n.G"),
            format!("par: 2\nsolution: {own}\n1.\n.G"),
        );
    }
}

#[test]
fn the_encoding_and_the_line_endings_are_kept() {
    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
    }
    let before = "[level cafe\u{301}]\ntitle: 氷\u{d0a}\npar: 1\ngrid:\n1#G\n";
    let after = before.replace("par: 1", "par: 2\nsolution: rr");
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\r\n").into(),
        |text| [b"; caf\xe9\n", text.as_bytes()].concat(),
    ];
    forms.iter().for_each(|form| assert_written(form(before), form(&after)));
    for bytes in [utf16(before, u16::to_le_bytes), utf16(before, u16::to_be_bytes)] {
        let project = Project::with("a.lvl", &bytes);
        project.packer("solve --write src/a.lvl").fails(&["UTF-16", "save it as UTF-8"]);
        assert_eq!(project.read("src/a.lvl"), bytes);
    }
}

#[test]
fn only_the_levels_that_were_asked_for_and_solved_change() {
    let text = "[level a]\ngrid:\n1G\n[level stuck]\npar: 1\ngrid:\n1WG\n[level typo]\ngrid:\n?\n[level b]\ngrid:\n1G\n";
    let answered =
        |text: &str, id| text.replace(&format!("{id}]\n"), &format!("{id}]\npar: 1\nsolution: r\n"));
    let project = Project::with("a.lvl", text);
    project.packer("solve --write src/a.lvl#b").ok();
    assert_eq!(project.read("src/a.lvl"), answered(text, " b").as_bytes());
    project.packer("solve --write src/a.lvl").fails(&["`stuck` is unsolvable", "unknown character"]);
    assert_eq!(project.read("src/a.lvl"), answered(&answered(text, " b"), " a").as_bytes());
}

#[test]
fn a_sokoban_or_read_only_file_is_left_as_it_is() {
    let project = Project::with("a.xsb", "5#|#@$.#|5#").and("b.lvl", "1G");
    project.packer("solve --write src/a.xsb").ok().says(&["no place for a par"]);
    let mut permissions = project.source("b.lvl").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.source("b.lvl"), permissions).unwrap();
    project.packer("solve --write src/b.lvl").fails(&["b.lvl", "cannot write"]);
    assert_eq!([project.read("src/a.xsb"), project.read("src/b.lvl")], [&b"5#|#@$.#|5#"[..], b"1G"]);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_a_failed_write_changes_nothing() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::with("real.lvl", "1G");
    symlink("src/real.lvl", project.path("link.lvl")).unwrap();
    std::fs::set_permissions(project.source("real.lvl"), PermissionsExt::from_mode(0o640)).unwrap();
    project.packer_after("trap '' XFSZ; ulimit -f 0", "solve --write link.lvl").fails(&["cannot write"]);
    assert_eq!(
        (project.read("link.lvl"), project.path("src").read_dir().unwrap().count()),
        (b"1G".into(), 1)
    );
    project.packer("solve --write link.lvl").ok();
    assert!(project.path("link.lvl").is_symlink());
    assert_eq!(project.read("src/real.lvl"), b"par: 1\nsolution: r\n1G");
    assert_eq!(project.source("real.lvl").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
