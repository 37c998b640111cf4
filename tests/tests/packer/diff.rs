use mton_tests::media::noisy_png;
use mton_tests::{Project, corridor};
use serde_json::json;

fn named(kind: &str) -> String {
    format!("[level named]\nx = floor + {kind} id=thing\ngrid:\nx1G\n\n")
}

#[test]
fn assets_and_the_effect_on_players_are_told_for_packs_and_overlays() {
    let project = Project::with("gone.png", noisy_png(1, 1, 1)).and("wall.png", noisy_png(1, 1, 2));
    project
        .put("a.lvl", ["same", "lost", "old", "edited"].map(|id| corridor(id, 1)).concat() + &named("roll"));
    project.packer("build src -o old.mton").ok();
    project.remove("gone.png");
    project.put("wall.png", noisy_png(2, 2, 2));
    let renamed = corridor("new", 1).replace("grid:", "was: old\ngrid:");
    project.put("a.lvl", [corridor("same", 1), renamed, corridor("edited", 2), named("passable")].concat());

    for base in ["", "--base old.mton"] {
        project.packer(&format!("build src -o new.mton {base}")).ok();
        let diff = project.packer("diff old.mton new.mton --json").ok().json();
        assert_eq!(
            diff["changed"][0],
            json!({"name": "wall.png", "kind": "texture", "old_size": 4, "new_size": 16})
        );
        assert_eq!(
            json!([diff["added"][0]["name"], diff["removed"][0]["name"]]),
            json!(["a.lvl#new", "gone.png"])
        );
        assert_eq!(diff["indexes_moved"], base.is_empty());
        let players = &diff["players"];
        assert_eq!(players["vanished_levels"], json!(["lost"]));
        assert_eq!(players["renamed_levels"], json!([{"from": "old", "to": "new"}]));
        assert_eq!(players["outdated_records"], json!(["edited", "named"]));
        let kind = &players["changed_kinds"][0];
        assert_eq!(json!([kind["id"], kind["from"], kind["to"]]), json!(["thing", "roll", "passable"]));
    }
    assert!(project.packer("diff old.mton new.mton").ok().text().contains("add `was: lost`"));
    assert_eq!(project.packer("diff old.mton old.mton").ok().text(), "0 added, 0 removed, 0 changed\n");
}

#[test]
fn a_new_order_and_a_renamed_sokoban_file_are_told() {
    let (a, b, boxes) = (corridor("a", 1), corridor("b", 1), "#####\n#@$.#\n#####\n");
    let project = Project::with("w.lvl", [&*a, &b].concat()).and("one.xsb", boxes);
    project.packer("build src -o old.mton").ok();
    project.remove("one.xsb");
    let project = project.and("w.lvl", b + &a).and("two.xsb", boxes);
    project.packer("build src -o patch.mton --base old.mton").ok();
    let diff = project.packer("diff old.mton patch.mton").ok();
    assert!(diff.text().contains("levels are in a new order") && diff.text().contains("its file's name"));
}

#[test]
fn streaming_an_ogg_as_it_is_is_no_change_but_encoding_it_again_is() {
    let project = Project::with("a.ogg", mton_tests::case("media/plain.ogg"));
    project.packer("build src -o old.mton").ok();
    for (keys, count) in
        [("stream = true", 0), ("stream = true, quality = 0", 1), ("stream = true, loop = [1, 9]", 1)]
    {
        project.put("pack.toml", format!("rule = [{{ match = '*.ogg', {keys} }}]"));
        project.build().ok();
        project.packer("diff old.mton game.mton").ok().prints(&[&format!("{count} changed")]);
    }
}
