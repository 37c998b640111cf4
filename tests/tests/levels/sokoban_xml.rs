//! Sokoban collections in XML.

use levels_text::limits::{MAX_SOKOBAN_NAME_BYTES, MAX_XML_DEPTH};
use levels_text::{Level, sokoban};
use mton_tests::case;

use crate::support::{clean, collection};

const ROWS: &str = "<L>#####</L><L>#@$.#</L><L>#####</L>";

#[track_caller]
fn levels(text: &str) -> Vec<Level> {
    clean(sokoban::parse_xml(text, "set"))
}

/// Asserts one error, which has a remedy, says `words` and points at `place`.
#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let found = sokoban::parse_xml(text, "set").diagnostics;
    let [only] = &*found else { panic!("expected only {words:?}, got {found:?}") };
    assert!(only.is_error() && only.help.is_some() && only.to_string().contains(words), "{only}");
    assert_eq!(only.labels.first().map_or("", |label| &text[label.span.clone()]), place, "{only}");
}

#[test]
fn a_collection_gives_the_same_levels_as_in_plain_text() {
    let text = String::from_utf8(case("wild/xml_collection.slc")).unwrap();
    let plain = "Collection: Made up\nAuthor: Nobody\n\nMoss\n5#|#@$.#|5#\n\nFern\n6#|#@-$.#|6#";
    assert_eq!(levels(&text), collection(plain));
}

#[test]
fn what_real_files_hold_besides_their_grids() {
    let text = format!(
        "\u{feff}<?xml version='1.0' encoding='ISO-8859-1'?>\r\n\
         <!DOCTYPE SokobanLevels SYSTEM 'SokobanLev.dtd' [<!ENTITY me 'Ann'>]>\r\n\
         <SokobanLevels xmlns:xsi='urn:schema' xsi:schemaLocation='SokobanLev.xsd'>\r\n\
         <Title>Odds & ends</Title><Description>By &me;:\r\n#####\r\n#@$.#<br/></Description>\r\n\
         <Email>ann@example.com</Email><Url/>\r\n\
         <LevelCollection Copyright='Ann &amp; Bo' MaxWidth='5'>\r\n\
         <Level Id=' Größe&#10;&#x31; ' Width='9' Height='9' Copyright='Cy'>\r\n{ROWS}\r\n</Level>\r\n\
         <!-- <Level>{ROWS}</Level> -->\r\n\
         <Level Id='' Copyright=''>{ROWS}<Solution>R</Solution></Level>\r\n\
         </LevelCollection><LevelCollection><level id='Last'>{ROWS}</level></LevelCollection>\r\n\
         </SokobanLevels>\r\n"
    );
    let levels = levels(&text);
    let names: Vec<_> = levels.iter().map(|level| (&*level.title, level.author.as_deref())).collect();
    assert_eq!(names, [("Größe 1", Some("Cy")), ("2", Some("Ann & Bo")), ("Last", None)]);
    assert_eq!(levels[2].id, format!("{}-3", levels[0].id));
}

#[test]
fn every_spelling_of_the_rows_gives_the_same_level() {
    let plain = collection("  #\n-\n #####\n #@$.#\n #####");
    for rows in [
        "<L>  #</L><L></L><L> #####</L><L> #@$.#</L><L> #####</L>",
        "<L/><L>  #   </L><L/><L> #####</L><L> #@$.#</L><L> #####\n</L><L>  </L>",
        "<L>&#32;&#x20;#</L><L> </L><L><![CDATA[ ###]]>##</L><L> #@<!-- x -->$.#</L><L>-5#</L>",
    ] {
        assert_eq!(levels(&format!("<Level>{rows}</Level>")), plain, "{rows}");
    }
}

#[test]
fn mistakes_are_pointed_at() {
    let level = |rows: &str| format!("\u{feff}<A><Level Id='é'>{rows}</Level></A>");
    assert_refused(&level(&ROWS.replace('.', "o")), "o", "unknown character `o`");
    assert_refused(&level(&ROWS.replace('.', "&lt;")), "#@$&lt;#", "unknown character `<`");
    assert_refused(&level(&ROWS.replace('@', " ")), "#####", "level 1 has 0 players");
    assert_refused(&level("<L>2049#</L>"), "2049#", "the limit of 2048");
    assert_refused(&level("<L/>"), "<Level Id='é'>", "no grid");
    assert_refused(&level(&format!("{ROWS}\n ### \n")), "###", "none of its rows");
    assert_refused(&level("<L>#<b>#</b></L>"), "<b>", "inside a row");
    assert_refused(&level("<L>\n  ###\n</L>"), "\n  ###", "line break");
    assert_refused(&level("<Level/>"), "<Level/>", "inside another");
    assert_refused(&level("<L>###</M>"), "", "not valid XML");
    assert_refused(ROWS, "<L>", "in no level");
    assert_refused("<Level Id=1>", "<Level Id=1>", "in quotes");
    assert_refused("<Level Id='1' Id='2'>", "<Level Id='1' Id='2'>", "`Id` twice");
    assert_refused("#####\n#@$.#\n#####", "", "`.xsb`");
    assert!(sokoban::parse(&level(ROWS), "set").diagnostics[0].to_string().contains("`.slc`"));
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let text = format!("<A><Level Id='é'>{ROWS}</Level><Level>{ROWS}</Level></A>");
    assert_eq!(levels(&text).len(), 2);
    for (end, _) in text.char_indices() {
        assert!(sokoban::parse_xml(&text[..end], "set").has_errors(), "{}", &text[..end]);
    }
}

#[test]
fn nothing_expands_without_bound() {
    let doctype = "<!DOCTYPE A [<!ENTITY a '##'><!ENTITY b '&a;&a;'>]>";
    assert_refused(&format!("{doctype}<Level><L>&b;</L></Level>"), "&b;", "DOCTYPE");
    assert_refused(&format!("{doctype}<Level Id='&b;'>"), "<Level Id='&b;'>", "DOCTYPE");
    assert_refused(&"<A>".repeat(1_000_000), "<A>", &format!("the limit of {MAX_XML_DEPTH}"));
    let author = "x".repeat(MAX_SOKOBAN_NAME_BYTES / 64);
    let many = format!("<Level>{ROWS}</Level>").repeat(65);
    assert_refused(&format!("<LevelCollection Copyright='{author}'>{many}"), "#####", "titles and authors");
}
