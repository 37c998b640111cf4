//! Symbolic links that lead out of the source folder.

use std::fs;
use std::os::unix::fs::symlink;

use mton_tests::Project;
use pack_runtime::Pack;

fn with_link(name: &str, target: &str) -> Project {
    let project = Project::with("own.txt", "own");
    fs::create_dir(project.path("private")).unwrap();
    fs::write(project.path("private/secret.txt"), "others = 'warn'").unwrap();
    symlink(target, project.source(name)).unwrap();
    project
}

#[test]
fn a_link_out_of_the_folder_needs_the_flag() {
    for (name, target) in
        [("a.txt", "../private/secret.txt"), ("more", "../private"), ("pack.toml", "../private/secret.txt")]
    {
        let project = with_link(name, target);
        let ran = project.build().fails(&[name, "leads out", "--allow-links"]);
        assert!(!ran.stderr.contains("others ="));
        project.packer("check src").fails(&["--allow-links"]);
        assert!(!project.path("game.mton").exists());
        project.packer("build src -o game.mton --allow-links").ok();
        project.build().fails(&["--allow-links"]);
    }
}

#[test]
fn neither_a_chain_nor_a_map_nor_pack_toml_gets_round_that() {
    let project = with_link(".hidden", "../private");
    symlink(".hidden/secret.txt", project.source("a.tsx")).unwrap();
    project.build().fails(&["a.tsx", "leads out"]);
    project.put("pack.toml", "allow_links = true");
    project.build().fails(&["unknown key"]);

    project.put("pack.toml", "rule = [{ match = '*.tsx', kind = 'ignore' }]");
    project.build().ok();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
    project.put(
        "m.tmx",
        format!(
            r#"{map}<tileset firstgid="1" source="a.tsx"/><objectgroup><object gid="1"/></objectgroup></map>"#
        ),
    );
    assert!(!project.build().fails(&["m.tmx", "a.tsx"]).stderr.contains("others ="));
}

#[test]
fn a_link_to_a_hidden_file_needs_the_flag_too() {
    with_link("a.txt", ".git/config").and(".git/config", "token").build().fails(&["a.txt", "--allow-links"]);
}

#[test]
fn a_link_that_stays_inside_or_is_ignored_needs_nothing() {
    let project = with_link("a.txt", "../src/own.txt")
        .and("pack.toml", "rule = [{ match = 'far/**', kind = 'ignore' }]");
    symlink("../private", project.source("far")).unwrap();
    symlink("src", project.path("alias")).unwrap();
    assert_eq!(project.packer("build alias -o game.mton").ok().stderr, "");
    let pack = Pack::read(project.path("game.mton")).unwrap();
    assert_eq!(pack.blobs().map(|blob| blob.bytes().unwrap()).collect::<Vec<_>>(), [b"own"; 2]);
}
