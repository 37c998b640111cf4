//! A level's text is packed as it was typed, and its names however they were typed.

use mton_tests::Project;
use serde_json::json;

const CONFIG: &str = "[levels]\nrules = 'none'\n\
    properties = ['hint: string = none', 'mood: enum(é, b) = b', 'next: level']\n\
    actors.sign.fields = ['says: string = hi']\nlegend = { 'é' = 'café' }\n";

fn with(text: impl AsRef<[u8]>) -> Project {
    Project::with("pack.toml", CONFIG).and("a.lvl", text)
}

#[test]
fn a_semicolon_never_cuts_text_short_in_silence() {
    let project = with("hint: Turn; then push\nmood: b ; a comment\ns = air + sign says=hi ; another\ns");
    project.build().ok();
    let level = project.packer("cat game.mton a.lvl").json();
    assert_eq!([&level["properties"]["hint"], &level["properties"]["mood"]], ["Turn; then push", "b"]);

    with("s = air + sign says=Turn; then push\ns").build().fails(&["a.lvl:1", "\"quotes\""]);
    Project::with("pack.toml", CONFIG.replace("= none", "= Turn; push")).build().fails(&["pack.toml:3"]);
}

#[test]
fn bytes_that_are_not_utf_8_matter_only_where_they_are_packed() {
    let project = with(b"; caf\xe9\ns = air ; th\xe9\ns");
    project.put("pack.toml", [b"# caf\xe9\n", CONFIG.as_bytes()].concat());
    project.put("b.xsb", b"#####\n#@$.#\n#####\nTitle: One\nComment:\ncaf\xe9\nComment-End:\n");
    assert_eq!(project.build().ok().stderr, "");

    for line in [&b"title: Caf\xe9"[..], b"hint: caf\xe9", b"s = air + sign says=\"caf\xe9\"", b"\xe9"] {
        with([b"; caf\xe9\n", line, b"\ngrid:\ns\ns = air"].concat()).build().fails(&["a.lvl:2", "UTF-8"]);
    }
    Project::with("b.xsb", b"#####\n#@$.#\n#####\nAuthor: Ren\xe9").build().fails(&["b.xsb:4", "UTF-8"]);
    Project::with("pack.toml", b"\nrule = [{ match = 'caf\xe9' }]").build().fails(&["pack.toml:2", "UTF-8"]);
}

#[test]
fn only_names_are_normalised() {
    let text = "[level é]\ntitle: é\nhint: é\nmood: é\nnext: é\nwas: éé\ns = é + sign id=é says=é\ngrid:\nés";
    let project = with(text.replace('é', "e\u{301}")).and("é.txt", "");
    project.put("pack.toml", format!("rule = [{{ match = 'e\u{301}.txt', compress = true }}]\n{CONFIG}"));
    assert_eq!(project.build().ok().stderr, "");
    let typed = "e\u{301}";
    let expected = json!({
        "id": "é", "was": ["éé"], "title": typed, "tiles": [["café", "é"]],
        "properties": { "hint": typed, "mood": "é", "next": "é" },
        "entities": [{ "id": "é", "properties": { "says": typed } }],
    });
    mton_tests::assert_holds(&project.packer("cat game.mton a.lvl#é").json(), &expected, "the level");
}
