use mton_tests::Project;
use pack_runtime::{Pack, Stack};

use crate::support::{STRINGS, entry, po};

const COINS: &str = "msgid \"%d coin\"\nmsgid_plural \"%d coins\"\n";

fn project(name: &str, text: impl AsRef<[u8]>) -> Project {
    Project::with("pack.toml", STRINGS).and(name, text)
}

#[test]
fn a_language_falls_back_to_its_parent_and_then_to_the_source() {
    let portuguese =
        entry("Bus", "Autocarro") + &entry("Yes", "Sim") + "msgctxt \"door\"\n" + &entry("Open", "Aberta");
    let unused =
        "#, fuzzy\n".to_owned() + &entry("Yes", "Talvez") + "#, fuzzy\n#~ msgid \"No\"\n#~ msgstr \"Nem\"\n";
    let project = project("pt.po", po("pt", &portuguese))
        .and("pt_BR.po", po("pt_BR", &(unused + &entry("Bus", "Ônibus") + &entry("Later", ""))))
        .and("more/pt/LC_MESSAGES/game.po", entry("Open", "Abrir"));
    project.build().ok().prints(&["3 translations (translated: pt 80%, pt-BR 80%)"]);
    let pack = project.pack();
    let allocations = allocation_counter::measure(|| {
        let language = pack.language("pt_br.UTF-8").unwrap();
        let texts = ["Bus", "Yes", "No", "Later", "Open", "door\u{4}Open", "box\u{4}Open"]
            .map(|key| language.get(key));
        assert_eq!(texts, ["Ônibus", "Sim", "No", "Later", "Abrir", "Aberta", "Open"]);
        assert_eq!((language.tag(), language.get_in("door", "Open")), ("pt-BR", "Aberta"));
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(
        ["pt-PT", "ptx", ""].map(|tag| pack.language(tag).unwrap().get("Bus")),
        ["Autocarro", "Bus", "Bus"]
    );
    assert_eq!(pack.languages(), ["pt", "pt-BR"]);
}

#[test]
fn plurals_follow_their_rule() {
    let forms = "msgstr[0] \"%d монета\"\nmsgstr[1] \"%d монеты\"\nmsgstr[2] \"%-3d монет\"\n";
    let pack = project("ru.po", po("ru", &(COINS.to_owned() + forms))).pack();
    let [russian, english] = ["ru", "en"].map(|tag| pack.language(tag).unwrap());
    assert_eq!(
        [21, 3, 11, u64::MAX].map(|n| russian.plural("%d coin", n)),
        ["%d монета", "%d монеты", "%-3d монет", "%-3d монет"]
    );
    assert_eq!([1, 0].map(|count| english.plural("%d coin", count)), ["%d coin", "%d coins"]);
}

#[test]
fn hundreds_of_files_of_one_language_combine() {
    let project = Project::with("pack.toml", STRINGS);
    (0..600)
        .for_each(|n| project.put(&format!("{n}/{}.po", ["de", "fr"][n % 2]), entry(&format!("a {n}"), "b")));
    let pack = project.pack();
    let german = pack.language("de").unwrap();
    assert!((0..600).all(|n| german.find(&format!("a {n}")).is_some() == (n % 2 == 0)));
}

#[test]
fn a_po_file_reads_alike_however_it_is_saved() {
    let text =
        po("de", "# Kommentar\nmsgid \"\"\n\"Two \"\n\"sizes\"\nmsgstr \"Zwei \\\"Größen\\\"\\n\\101\\x42\"");
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let declared = text.replace("\"Plural", "\"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n\"Plural");
    let latin = |text: &str| Vec::from_iter(text.chars().map(|letter| letter as u8));
    for bytes in
        [text.replace('\n', "\r\n").into(), format!("\u{feff}{text}").into(), utf16, latin(&declared)]
    {
        assert_eq!(
            project("ui.po", bytes).pack().language("de").unwrap().get("Two sizes"),
            "Zwei \"Größen\"\nAB"
        );
    }
    project("ui.po", latin(&text)).build().fails(&["ui.po:9", "UTF-8"]);
}

#[test]
fn mistakes_in_a_po_file_name_their_line() {
    let deep = format!("msgid \"\"\nmsgstr \"Plural-Forms: nplurals=1; plural={}0;\"", "(!".repeat(100_000));
    for (text, words) in [
        (po("de", "msgid \"a\"\nmsgstr \"b"), ["de.po:6", "closing quote"]),
        (po("de", "msgid \"a\"\nmsgstr \"b \"c\" d\""), ["de.po:6", "`msgid`"]),
        (po("de", "msgid \"a\"\nmsgstr \"\\q\""), ["de.po:6", "escape"]),
        (po("de", "msgid \"a\"\n"), ["de.po:5", "ends"]),
        (po("de", &(entry("a", "b") + &entry("a", "c"))), ["de.po:8", "twice"]),
        (po("de", &entry("%d of %s", "%s von %d")), ["de.po:6", "placeholders"]),
        (po("de", &entry("Hi {name}", "Hallo {Name}")), ["de.po:6", "`{Name}`"]),
        (po("de", &(COINS.to_owned() + "msgstr[0] \"%d\"")), ["de.po:7", "1 form"]),
        (
            po("de", &(COINS.to_owned() + "msgstr[0] \"Eine\"\nmsgstr[1] \"Viele\"")),
            ["de.po:7", "placeholders of form 1"],
        ),
        (po("de", "").replace("(n != 1)", "n"), ["de.po:3", "form 2 for 2"]),
        (po("de", "").replace("(n != 1)", "n = 1"), ["de.po:3", "`= 1`"]),
        (deep, ["de.po:2", "limit"]),
    ] {
        project("de.po", text).build().fails(&words);
    }
    project("ui.po", entry("a", "b")).build().fails(&["ui.po", "what language"]);
    for (name, header, tag) in
        [("de_menu.po", "de", "de"), ("de/LC_MESSAGES/it.po", "", "de"), ("sr@latin.po", "sr", "sr-latin")]
    {
        assert_eq!(project(name, po(header, "")).pack().languages(), [tag]);
    }
    project("nb.po", po("nn", "")).build().ok().says(&["taken for `nb`"]);
    Project::with("de.po", "msgid \"a").build().ok().says(&["de.po:1", "closing quote"]);
}

#[test]
fn a_table_reads_as_spreadsheets_save_it() {
    let table = "keys,en,_notes,de,pt_BR,\nHELLO,\"Hello, %s\",a note,\"Hallo,\r\n\"\"%s\"\"\",,\n,,,,,\nBYE,Bye\\n,,Tschüss,Tchau\n";
    let by = |separator: &str| {
        table
            .replace(", ", "\0")
            .replace(",\r", "\u{1}")
            .replace(',', separator)
            .replace('\0', ", ")
            .replace('\u{1}', ",\r")
    };
    for text in [table.to_owned(), format!("\u{feff}sep=;\r\n{}", by(";")), by("\t")] {
        let pack = project("all.csv", text).pack();
        let texts = |tag| ["HELLO", "BYE"].map(|id| pack.language(tag).unwrap().get(id));
        assert_eq!(texts("de"), ["Hallo,\n\"%s\"", "Tschüss"]);
        assert_eq!([texts("pt-BR"), texts("ja")], [["Hello, %s", "Tchau"], ["Hello, %s", "Bye\n"]]);
        assert_eq!(pack.find_asset("all.csv#pt-BR").unwrap().file(), "all.csv");
    }
    let plurals = "id,?context,?plural,en,ja\n?pluralrule,,,,nplurals=1; plural=0;\nCOIN,hud,COINS,A coin,%d枚\n,,,%d coins,\n";
    let pack = project("all.csv", plurals).pack();
    assert_eq!(
        ["en", "ja"].map(|tag| pack.language(tag).unwrap().plural_in("hud", "COIN", 5)),
        ["%d coins", "%d枚"]
    );
    for (text, words) in [
        ("id,English\na,b", ["all.csv:1", "`English`"]),
        ("id,en,de\na,b,c\nd,\"e,f\ng,h,i", ["all.csv:3", "never closed"]),
        ("id,en,de\na,Well, then,Also", ["all.csv:2", "no heading"]),
        ("id,en,de\na,b,c\nN,%d,%s", ["all.csv:3", "placeholders"]),
        ("id,en,de\nB,\"open,zu\nC,\"open,zu", ["all.csv:2", "never closed"]),
        ("id,en,de\nA,Hello, world,", ["all.csv:2", "more cells"]),
        ("en,id,de\nHello,A,Hallo", ["all.csv:1", "Indonesian"]),
        ("id,?plural,en,ru\nC,CS,a,b\n,,c,d", ["all.csv:2", "?pluralrule"]),
        ("id,en\na,b\na,c", ["all.csv:3", "twice"]),
    ] {
        project("all.csv", text).build().fails(&words);
    }
}

#[test]
fn a_mod_adds_a_language_and_mends_a_string_and_titles_are_translated() {
    let titles = entry("Thaw", "Tauwetter") + "msgctxt \"b\"\n" + &entry("Thaw", "Schmelze");
    let game = project("z/de.po", po("de", &(entry("Yes", "Jo") + &entry("No", "Nein") + &titles)))
        .and("a.lvl", "[level a]\ntitle: Thaw\ngrid:\n1G\n[level b]\ntitle: Thaw\ngrid:\n1G");
    let fan = project("a/de.po", entry("Yes", "Ja")).and("fr.po", entry("Yes", "Oui"));
    let stack = Stack::new().with(game.pack()).with(fan.pack());
    let [german, french] = ["de", "fr"].map(|tag| stack.language(tag).unwrap());
    assert_eq!([german.get("Yes"), german.get("No"), french.get("Yes")], ["Ja", "Nein", "Oui"]);
    assert_eq!(Vec::from_iter(stack.levels().map(|level| german.title(&level))), ["Tauwetter", "Schmelze"]);
}

#[test]
fn one_file_is_the_source_of_ids_that_are_names() {
    let names = project("en.po", entry("coin", "%d coins")).and("de.po", entry("coin", "%d Münzen"));
    names.put("pack.toml", STRINGS.to_owned() + "[[rule]]\nmatch = 'en.po'\nsource = true");
    assert_eq!(names.pack().language("ja").unwrap().get("coin"), "%d coins");
    names.edit("de.po", "%d", "%s");
    names.build().fails(&["de.po:2", "`%d coins`"]);

    project("en.csv", "id,en\nA,Yes").and("fr.csv", "id,fr\nA,Oui").build().fails(&["source = false"]);
    let (game, fan) = (project("all.csv", "en, de\nYes, Ja"), Project::with("fr.csv", "id,fr\nYes,Oui"));
    game.build().ok();
    std::fs::copy(game.path("game.mton"), fan.path("base.mton")).unwrap();
    fan.packer("build src -o mod.mton --mount base.mton").ok();
    let stack = Stack::new().with(game.pack()).with(Pack::read(fan.path("mod.mton")).unwrap());
    assert_eq!(["de", "fr", "ja"].map(|tag| stack.language(tag).unwrap().get("Yes")), ["Ja", "Oui", "Yes"]);
}

#[test]
fn damage_fails_only_its_own_language() {
    let mut bytes = project("de.po", entry("Yes", "Jawohl")).and("fr.po", entry("Yes", "Oui")).clean_bytes();
    let at = bytes.windows(6).position(|it| it == b"Jawohl").unwrap();
    bytes[at] ^= 1;
    let pack = Pack::from_bytes(bytes).unwrap();
    assert!(pack.language("de").unwrap_err().to_string().contains("de.po"));
    assert_eq!(pack.language("fr").unwrap().get("Yes"), "Oui");
}

#[test]
fn mangled_files_build_or_name_themselves() {
    let plural = COINS.to_owned() + "msgstr[0] \"%1$d é\\x41\"\nmsgstr[1] \"%d {a}\"\nmsgstr[2] \"%d\"\n";
    let table = "id,?plural,en,fr\n?pluralrule,,,nplurals=2; plural=n>1;\nA,B,\"é,\"\"{0}\",%s\r\n,,é,ü\n";
    let mut random = fastrand::Rng::with_seed(1);
    for (name, text) in [("ru.po", po("ru", &plural)), ("all.csv", table.to_owned())] {
        let project = project(name, "");
        for _ in 0..400 {
            let mut letters = Vec::from_iter(text.chars());
            for _ in 0..2 {
                let [from, to] = [(); 2].map(|()| random.usize(..letters.len()));
                letters[to] = letters[from];
            }
            letters.truncate(random.usize(..letters.len() * 4));
            project.put(name, String::from_iter(letters));
            if let Err(error) = mton_packer::Build::new(project.source("")).check() {
                assert!(error.to_string().contains(name), "{error}");
            }
        }
    }
}
