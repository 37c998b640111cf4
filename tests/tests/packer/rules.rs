//! `pack.toml`.

use mton_tests::Project;
use mton_tests::media::{plain_png, wav};
use pack_runtime::{Encoding, Kind};

fn with_config(config: &str) -> Project {
    let picture = plain_png(20, 20, 1);
    Project::with("pack.toml", config)
        .and("ui/a.png", &picture)
        .and("ui/deep/b.png", &picture)
        .and("c.wav", wav(1, &[1]))
}

#[test]
fn later_rules_override_and_one_star_stays_in_its_folder() {
    let rules = "rule = [{ match = '**', compress = true }, { match = 'ui/*', compress = false }, { match = '*.wav', kind = 'blob' }]";
    let pack = with_config(rules).pack();
    let stored: Vec<_> = pack.assets().map(|asset| (asset.kind(), asset.encoding())).collect();
    assert_eq!(stored[..2], [(Kind::Texture, Encoding::Raw), (Kind::Texture, Encoding::Compressed)]);
    assert_eq!(pack.blob(0).unwrap().unpack().unwrap(), wav(1, &[1]));
}

#[test]
fn ignored_files_are_not_read() {
    let pack = with_config("rule = [{ match = 'ui/**', kind = 'ignore' }]").and("ui/bad.png", "junk").pack();
    assert_eq!(pack.assets().count(), 1);
}

#[test]
fn a_rule_that_matches_nothing_warns_at_its_line() {
    with_config("\n[[rule]]\nmatch = 'UI/**'\nbleed = true")
        .build()
        .ok()
        .says(&["pack.toml:3:9", "matches no file"]);
}

#[test]
fn mistakes_are_errors_at_their_line() {
    for (config, words) in [
        ("compress = true", ["pack.toml:1:1", "under a `[[rule]]`"]),
        ("others = 'blob'\nothers = 'warn'", ["pack.toml:2:1", "an earlier line"]),
        ("[[rule]]\nmatch = '**'\ncompres = true", ["pack.toml:3:1", "`compress`"]),
        ("decoder = 'lewtn'", ["pack.toml:1:11", "`lewton`"]),
        ("[[rule]]\nmatch = '[a'", ["pack.toml:2:9", "not a valid glob"]),
        ("[[rule]]\nmatch = '**'\natlas = true", ["pack.toml:2", "needs a name"]),
        ("[atlas.a]\npage_size = 0", ["pack.toml:2:13", "from 1 to 16384"]),
        ("[rule]\nmatch = '*'", ["pack.toml:1", "`[[rule]]`"]),
        ("[[rule]]\nmatch = ['a', 'b']", ["pack.toml:2", "{a,b}"]),
        ("[[rule]\n", ["pack.toml:1", "error"]),
    ] {
        with_config(config).build().fails(&words);
    }
}

#[test]
fn a_rule_that_cannot_apply_names_the_file_and_the_rule() {
    with_config("rule = [{ match = '*.wav', loop = [0, 999999] }]").build().fails(&[
        "src/c.wav",
        "in this rule",
        "pack.toml:1",
    ]);
    with_config("rule = [{ match = 'ui/*', stream = true }]").build().fails(&[
        "src/ui/a.png",
        "`ui/*`",
        "`stream`",
    ]);
    let small_pages = "rule = [{ match = 'ui/*', atlas = 'ui' }]\n[atlas.ui]\npage_size = 19";
    with_config(small_pages).build().fails(&["src/ui/a.png", "`ui/*`", "larger than a page of 19"]);
}

#[test]
fn characters_that_only_look_right_are_named() {
    with_config("[[rule]]\nmatch\u{a0}= '**'").build().fails(&["pack.toml:2:6", "non-breaking space"]);
    with_config("[[rule]]\nmatch = “**”").build().fails(&["pack.toml:2:9", "curly quote"]);
    with_config("[[rule]]\nmatch = '#a'\u{a0}").build().fails(&["pack.toml:2:13", "non-breaking space"]);
    with_config("[[rule]]\nmatch = \"l’eau/*\" x").build().fails(&["pack.toml:2:19", "unexpected"]);
    let latin = b"# caf\xe9\n[[rule]]\nmatch = 'caf\xe9.png'";
    with_config("").and("pack.toml", latin).build().fails(&["pack.toml:3:13", "UTF-8"]);
    with_config("# “fine”\u{a0}here\nrule = [{ match = '{\u{a0},**}' }]").build().ok();
}

#[cfg(unix)]
#[test]
fn a_file_at_the_limit_takes_bounded_memory_and_one_past_it_is_refused() {
    let padded = format!("{}{}oops = 1", "\n".repeat(2_600_000), "#\r\n".repeat(500_000));
    with_config(&padded)
        .packer_after("ulimit -v 600000", "check src -j 1")
        .fails(&["pack.toml:3100001:1", "`oops`"]);
    with_config(&"\n".repeat(5 << 20)).build().fails(&["pack.toml", "over the limit of 4.0 MiB"]);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_an_error_only_where_a_source_could_be() {
    let project = with_config("others = 'ignore'");
    std::os::unix::fs::symlink("gone", project.source("tune.xm")).unwrap();
    std::os::unix::fs::symlink("gone", project.source("LICENSE")).unwrap();
    assert_eq!(project.build().ok().stderr, "");
    project.put("pack.toml", "");
    project.build().ok().says(&["1 .xm"]);
    project.put("pack.toml", "others = 'blob'");
    project.build().fails(&["tune.xm", "dangling"]);
}
