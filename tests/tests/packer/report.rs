use std::fs;
use std::process::Command;

use mton_tests::media::noisy_png;
use mton_tests::{Project, Ran};

use crate::everything;

const TRAP: &str = "</title></script><script>document.body.remove()</script><img src=x>\"'&";

fn page(project: &Project) -> String {
    project.put("trap.lvl", format!("title: {TRAP}\ngrid:\n1G\n"));
    project.build().ok();
    project.packer("report game.mton -o page.html").ok();
    String::from_utf8(project.read("page.html")).unwrap()
}

#[test]
fn the_page_holds_every_asset_as_text_and_nothing_from_outside() {
    let page = page(&everything::project());
    assert_eq!((page.matches("<figure").count(), page.matches("<script").count()), (18 + 2, 1));
    assert_eq!(page.matches(" src=").count(), page.matches(" src=\"data:").count() + 1);
    assert!(page.contains("&lt;img src=x&gt;") && page.contains("loops from frame 427 to 984"));
}

#[test]
fn the_page_never_replaces_the_pack() {
    let project = everything::project();
    project.build().ok();
    project.packer("report game.mton -o ./game.mton").fails(&["would replace the pack"]);
}

#[test]
#[ignore = "needs chromium"]
fn a_browser_shows_and_searches_four_thousand_assets() {
    const SEARCH: &str = "<script>
        const box = document.getElementById('search'), seen = [];
        const shown = () => [...document.querySelectorAll('figure')].filter((card) => card.checkVisibility()).length;
        for (const words of ['', 'MANY/399', 'TÜR', 'body.remove', 'nothing-has-this', '']) {
            box.value = words;
            box.dispatchEvent(new Event('input'));
            seen.push(shown());
        }
        const image = document.querySelector('img');
        image.loading = 'eager';
        image.decode().then(() => { document.title = `seen ${seen}`; });
    </script>";
    let project = everything::project();
    (0..4000).for_each(|n| project.put(&format!("many/{n}.png"), noisy_png(4, 4, n)));
    fs::write(project.path("page.html"), page(&project).replace("</body>", SEARCH)).unwrap();

    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update \
                 --disable-sync --user-data-dir=profile --virtual-time-budget=20000 --dump-dom page.html";
    let mut chromium = Command::new("chromium");
    // Chromium's sandbox refuses to start as root.
    #[cfg(unix)]
    chromium.args(
        (std::os::unix::fs::MetadataExt::uid(&project.path("src").metadata().unwrap()) == 0)
            .then_some("--no-sandbox"),
    );
    let dom = Ran::of(chromium.current_dir(project.path("")).args(flags.split_whitespace())).ok();
    assert_eq!(
        dom.text().split(['<', '>']).find(|text| text.starts_with("seen ")),
        Some("seen 4020,11,1,1,0,4020")
    );
}
