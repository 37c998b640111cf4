//! Files as editors save them give the same pack.

use mton_tests::{Project, case};

use crate::support::{assert_one_error, findings};

const NATIVE: &str =
    "; Ice\n[level café]\ntitle: 氷の道 Ωμέγα\nx = snow\ngrid:\n1xG\nWWW\n\n[level b]\ngrid:\n1G\n";
const SOKOBAN: &str = "; Größe\n#####\n#@$.#\n#####\n\n; Ящик\n ####\n##+$ #\n######\n";
const CONFIG: &str = "[levels]\nrules = \"none\"\n\n[levels.legend]\n\"é\" = \"lava\"\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    vec![
        format!("\u{feff}{text}").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        text.replace('\n', " \t\n").into(),
        format!("\n\n{}\n \n", text.replace("\n\n", "\n\n\n\n")).into(),
        text.trim_end().into(),
        text.replace('é', "e\u{301}").into(),
        windows.into(),
    ]
}

#[track_caller]
fn assert_alike(project: Project, name: &str, text: &str, forms: Vec<Vec<u8>>) {
    project.put(name, text);
    let expected = project.clean_bytes();
    for form in forms {
        project.put(name, &form);
        assert_eq!(findings(&project), [], "{}", form.escape_ascii());
        assert!(project.clean_bytes() == expected, "{}", form.escape_ascii());
    }
}

#[test]
fn native_and_sokoban_files() {
    for (name, text) in [("a.lvl", NATIVE), ("a.xsb", SOKOBAN)] {
        let mut forms = forms(text);
        let older = [text.replace('\n', "\r"), text.replace('\n', "\r\r\n"), format!("{text}\u{1a}")];
        let pasted = [text.replace("\n\n", "\n\n\u{feff}"), text.replace("\n#", "\n#\u{200b}")];
        forms.extend(older.into_iter().chain(pasted).map(String::into_bytes));
        assert_alike(Project::default(), name, text, forms);
    }
}

#[test]
fn editor_json() {
    let config =
        [case("editor/pack.toml"), b"[[rule]]\nmatch = \"*.json\"\nkind = \"editor\"".into()].concat();
    let text = String::from_utf8(case("editor/level.json")).unwrap();
    let mut forms = forms(&text);
    forms.push(text.replace("4,", "4.0,").replace("32", "32.00").into());
    forms.extend([text.to_lowercase().into(), text.replace(char::is_whitespace, "").into()]);
    assert_alike(Project::with("pack.toml", config), "a.json", &text, forms);
}

#[test]
fn pack_toml() {
    assert_alike(Project::with("a.lvl", "é."), "pack.toml", CONFIG, forms(CONFIG));
}

#[test]
fn line_numbers_are_the_same_whatever_ends_a_line() {
    for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = ["; é", "", "1?G", ""].join(ending);
        assert_one_error(&Project::with("a.lvl", utf16(&text, u16::to_le_bytes)), (3, 2), &["1?G"]);
    }
}

#[test]
fn utf16_without_its_mark_is_refused() {
    Project::with("a.lvl", &utf16(NATIVE, u16::to_le_bytes)[2..])
        .build()
        .fails(&["a.lvl", "byte order mark"]);
}

#[test]
fn rich_text_is_refused() {
    Project::with("a.lvl", "{\\rtf1\\ansi\n1.G}").build().fails(&["a.lvl", "rich text", "plain text"]);
}
