//! Finding and placing tiles in the runtime.

use std::hint::black_box;
use std::time::Duration;

use mton_tests::Project;
use mton_tests::media::noisy_png;
use pack_runtime::{Area, MapKey, Rect, Stack};

use crate::support::{EDITION, TILESET, cave, layer, mixed, tmx, with_tiles};

const ORIENTATIONS: [&str; 6] = [
    "orientation='orthogonal' renderorder='left-up'",
    "orientation='isometric'",
    "orientation='staggered' staggeraxis='x' staggerindex='even'",
    "orientation='staggered' staggeraxis='y' staggerindex='odd'",
    "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='4'",
    "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='2'",
];

/// An infinite map with gaps, flips, and tiles that are larger than their cells.
fn sprawling(attributes: &str, random: &mut fastrand::Rng) -> Project {
    let large = r#"<tileset firstgid="5" name="large" tilewidth="10" tileheight="30"><tileoffset x="-7" y="3"/><image source="large.png"/></tileset>"#;
    let mut chunk = |(x, y)| {
        let mut gid =
            |_| if random.u8(..6) == 0 { random.u32(1..=5) | random.u32(..16) << 28 } else { 0 }.to_string();
        format!(
            r#"<chunk x="{x}" y="{y}" width="32" height="8">{}</chunk>"#,
            Vec::from_iter((0..256).map(&mut gid)).join(",")
        )
    };
    let layer = layer(&[(0, 0), (-32, 0), (-16, -8), (5000, 3)].map(&mut chunk).concat())
        .replace("<layer", "<layer offsetx='11' offsety='-4'");
    with_tiles("cave.tmx", tmx(&format!("infinite='1' {attributes}"), &format!("{large}{layer}")))
        .and("large.png", noisy_png(10, 30, 2))
}

#[test]
fn a_rectangle_gives_its_tiles_in_drawing_order_and_a_view_misses_none() {
    let mut random = fastrand::Rng::with_seed(1);
    for attributes in ORIENTATIONS {
        let pack = sprawling(attributes, &mut random).pack();
        let layer = pack.map(0).unwrap().layer("ground").unwrap();
        let all: Vec<_> = layer
            .tiles()
            .map(|it| (it.x(), it.y(), it.sprite(Duration::ZERO).unwrap().unwrap().corners()))
            .collect();
        assert!(
            all.len() > 100
                && all.iter().all(|&(x, y, _)| layer.tile(x, y).is_some_and(|it| (it.x(), it.y()) == (x, y)))
        );
        for _ in 0..200 {
            let area = Area {
                x: random.i32(-40..40),
                y: random.i32(-12..12),
                width: random.u32(..30),
                height: random.u32(..9),
            };
            let is_inside = |x: i32, y: i32| {
                (0..area.width as i32).contains(&(x - area.x))
                    && (0..area.height as i32).contains(&(y - area.y))
            };
            let wanted = all.iter().map(|&(x, y, _)| (x, y)).filter(|&(x, y)| is_inside(x, y));
            assert!(layer.tiles_in(area).map(|it| (it.x(), it.y())).eq(wanted), "{attributes} {area:?}");

            let view = Rect {
                x: random.i32(-150..150) as f32,
                y: random.i32(-90..90) as f32,
                width: 40.0,
                height: 25.0,
            };
            let found: Vec<_> = layer.tiles_in_view(view).map(|it| (it.x(), it.y())).collect();
            let shows = |[x, y]: &[f32; 2]| {
                *x > view.x && *x < view.x + view.width && *y > view.y && *y < view.y + view.height
            };
            assert!(
                all.iter().filter(|it| it.2.iter().any(shows)).all(|it| found.contains(&(it.0, it.1))),
                "{attributes} {view:?}"
            );
            assert!(found.iter().all(|(x, _)| *x < 5000));
        }
    }
}

#[test]
fn a_cell_is_found_from_the_points_within_it() {
    for attributes in ORIENTATIONS {
        let pack = with_tiles("cave.tmx", tmx(attributes, "")).pack();
        let grid = pack.map(0).unwrap().grid();
        for (x, y) in (-3..4).flat_map(|x| (-3..4).map(move |y| (x, y))) {
            let cell = grid.cell_rect(x, y);
            for (right, down) in [(4.0, 4.0), (0.3, 4.0), (7.7, 4.0), (4.0, 0.3), (4.0, 7.7), (5.9, 5.9)] {
                assert_eq!(
                    grid.cell_at(cell.x + right, cell.y + down),
                    [x, y],
                    "{attributes} {right} {down}"
                );
            }
        }
    }
}

#[test]
fn tiles_animate_and_their_shapes_follow_their_flips() {
    let tile = r#"<tile id="0"><objectgroup><object id="1" x="1" y="2"><polygon points="0,0 3,0 0,1"/></object></objectgroup>
        <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile></tileset>"#;
    let pack =
        with_tiles("cave.tmx", tmx("", &layer("1,2147483649,536870913,0,0,0")).replace("</tileset>", tile))
            .pack();
    let ground = pack.map(0).unwrap().layer("ground").unwrap();
    let first = ground.tile(0, 0).unwrap();
    assert_eq!(
        [0, 99, 100, 149, 150].map(|ms| first.tile().at(Duration::from_millis(ms)).number()),
        [2, 2, 3, 3, 2]
    );
    assert_eq!(
        first.sprite(Duration::from_millis(100)).unwrap().unwrap().quad.source,
        Rect { x: 8.0, y: 8.0, width: 8.0, height: 8.0 }
    );
    let shape = first.tile().shapes().next().unwrap();
    assert_eq!(Vec::from_iter(shape.points()), [[0.0, 0.0], [3.0, 0.0], [0.0, 1.0]]);
    assert_eq!(
        Vec::from_iter(ground.tiles().map(|it| it.to_map(shape.position()))),
        [[1.0, 2.0], [15.0, 2.0], [18.0, 1.0]]
    );
}

#[test]
fn parallax_moves_a_layer_with_the_view() {
    let pack = with_tiles(
        "cave.tmx",
        tmx("parallaxoriginx='10'", &layer("1,0,0,0,0,0").replace("<layer", "<layer parallaxx='0.25'")),
    )
    .pack();
    let left_edge = |x| {
        let view = Rect { x, y: 0.0, width: 20.0, height: 8.0 };
        pack.map(0)
            .unwrap()
            .layers()
            .flat_map(|it| it.sprites(view, Duration::ZERO))
            .next()
            .map(|it| it.unwrap().quad.target.x)
    };
    assert_eq!([0.0, 20.0, 40.0].map(left_edge), [Some(0.0), Some(15.0), None]);
}

#[test]
fn a_mod_can_use_or_replace_a_tilesets_picture() {
    let base = cave(&layer("0,0,0,0,0,4"));
    let source = |stack: &Stack, name: &str| {
        let sprite = stack
            .map(name)
            .unwrap()
            .layer("ground")
            .unwrap()
            .tile(2, 1)
            .unwrap()
            .sprite(Duration::ZERO)
            .unwrap()
            .unwrap();
        assert_eq!(sprite.quad.target, Rect { x: 16.0, y: 8.0, width: 8.0, height: 8.0 });
        (sprite.texture.asset().origin(), sprite.quad.source.y, sprite.quad.source.height)
    };
    let replaced = |width, height| {
        Stack::from(base.pack()).with(Project::with("tiles.png", noisy_png(width, height, 2)).pack())
    };
    assert_eq!(
        [(64, 64), (16, 40)].map(|(width, height)| source(&replaced(width, height), "cave.tmx")),
        [(1, 32.0, 32.0), (1, 8.0, 8.0)]
    );

    let sized = TILESET.replace("/>", r#" width="16" height="16"/>"#);
    let addition = Project::with("pack.toml", EDITION)
        .and("den.tmx", tmx("", &layer("0,0,0,0,0,4")).replace(TILESET, &sized));
    addition.build().fails(&["den.tmx", "tiles.png", "--mount"]);
    addition.put("../base.mton", base.clean_bytes());
    addition.put("unsized.tmx", tmx("", &layer("1,0,0,0,0,0")));
    addition.packer("check src --mount base.mton").fails(&["unsized.tmx:1", "size of `tiles.png`"]);
    addition.remove("unsized.tmx");
    addition.packer("build src -o mod.mton --mount base.mton").ok();
    addition.packer("render mod.mton den.tmx -o den.png").fails(&["tiles.png", "--mount"]);
    let mut stack = Stack::from(base.pack());
    stack.mount(addition.path("mod.mton")).unwrap();
    assert_eq!(source(&stack, "den.tmx"), (0, 8.0, 8.0));
}

#[test]
fn a_large_tile_widens_only_its_own_layers_search_and_a_longer_strip_is_not_a_scaled_one() {
    let strip = r#"<tileset firstgid="5" name="strip" tilewidth="8" tileheight="8"><image source="strip.png"/></tileset>
        <tileset firstgid="99" name="props" tilewidth="8" tileheight="8"><tile id="0"><image source="strip.png"/></tile></tileset>"#;
    let pack = cave(&[strip, &layer("35,1,1,1,1,1"), &layer("99,0,0,0,0,0")].concat())
        .and("strip.png", noisy_png(256, 8, 1))
        .pack();
    let stack = Stack::from(pack).with(Project::with("strip.png", noisy_png(264, 8, 1)).pack());
    let ground = stack.map(0).unwrap().layers().next().unwrap();
    let seen: Vec<_> = ground.tiles_in_view(Rect { x: 1.0, y: 1.0, width: 2.0, height: 2.0 }).collect();
    assert_eq!((seen.len(), seen[0].sprite(Duration::ZERO).unwrap().unwrap().quad.source.x), (1, 240.0));
}

#[test]
fn reading_and_drawing_allocate_nothing() {
    const CAVE: MapKey = MapKey::new("maps/cave.tmx");
    let (pack, mut sprites) = (mixed().pack(), 0);
    let allocations = allocation_counter::measure(|| {
        let map = pack.map(CAVE).unwrap();
        for layer in map.layers() {
            sprites += layer
                .sprites(map.bounds(), Duration::from_secs(1))
                .inspect(|it| _ = black_box(it.as_ref().unwrap().corners()))
                .count();
            black_box((layer.tile(0, 0), layer.objects().map(|it| it.property("label")).last()));
        }
    });
    assert_eq!((allocations.count_total, sprites > 377), (0, true));
}
