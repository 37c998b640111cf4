//! Titles, and what a file says of all its levels.

use levels_text::{native, sokoban};
use mton_tests::Project;

use crate::support::{assert_one_error, clean, collection, level};

#[test]
fn quotes_round_a_whole_title_are_dropped() {
    for (written, title) in [
        (r#""Two Keys""#, "Two Keys"),
        ("“Two Keys”", "Two Keys"),
        (r#""Two" or "Three""#, r#""Two" or "Three""#),
        (r#"The "Key""#, r#"The "Key""#),
        (r#""\"Quoted\"""#, r#""Quoted""#),
    ] {
        let read = level(&format!("title: {written}\nauthor: {written}\n1G"));
        assert_eq!((&*read.title, read.author.as_deref()), (title, Some(title)));
        assert_eq!(level(&native::write_bare(&read, &crate::support::slide()).unwrap()), read);
    }
}

#[test]
fn a_native_file_names_its_collection_above_its_levels() {
    let text = "collection: Thaw\ncredit: Ann, 2026\n\n[level a]\ngrid:\n1G\n\n[level b]\ngrid:\n1G\n";
    let pack = Project::with("a.lvl", text).pack();
    let found: Vec<_> = pack.levels().map(|level| (level.collection(), level.credit())).collect();
    assert_eq!(found, [(Some("Thaw"), Some("Ann, 2026")); 2]);
    let levels = clean(native::parse(text, "", &crate::support::slide()));
    assert_eq!(native::write(&levels, &crate::support::slide()).unwrap(), text);
    assert_one_error(&Project::with("a.lvl", "[level a]\ncredit: Ann\ngrid:\n1G"), (2, 1), &["whole file"]);
}

#[test]
fn a_sokoban_preface_names_its_collection() {
    for (preface, name, credit) in [
        ("; Tiny\n\n; Copyright: Ann\n; E-Mail: none\n\n; 1\n\n", Some("Tiny"), Some("Ann")),
        ("Collection: Tiny\nAuthor: Ann\n\nFirst\n\n", Some("Tiny"), None),
        ("; 1\n\n", None, None),
        ("I made these one winter.\n\n; 1\n\n", None, None),
    ] {
        let levels = collection(&format!("{preface}5#|#@$.#|5#\n\n; 2\n\n5#|#.$@#|5#\n"));
        let about = &levels[1].collection;
        assert_eq!((about.name.as_deref(), about.credit.as_deref()), (name, credit), "{preface}");
        assert_eq!(collection(&sokoban::write(&levels).unwrap()), levels);
    }
    let xml = "<SokobanLevels><Title>A &amp; B</Title><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    assert_eq!(clean(sokoban::parse_xml(xml, "set"))[0].collection.name.as_deref(), Some("A & B"));
}

#[test]
fn a_sokoban_collections_name_is_packed() {
    let pack = Project::with("a.xsb", "Collection: Tiny\n\n5#|#@$.#|5#").pack();
    assert_eq!(pack.level(0).unwrap().collection(), Some("Tiny"));
}
