//! Finding and reading levels at run time.

use mton_tests::{Project, corridor};

#[test]
fn by_id_by_former_id_and_by_name() {
    let many: String = (0..300).map(|number| corridor(&format!("n{number}"), 1)).collect();
    let renamed = "[level new]\nwas: old\nwas: older\ngrid:\n1G";
    let pack = Project::with("a.lvl", many).and("b.lvl", renamed).and("c/bare.lvl", "1G").pack();
    for level in pack.levels() {
        assert_eq!(pack.find_level_by_id(level.id()), Some(level.index()));
    }
    let by_name = pack.find_level("b.lvl#new").unwrap();
    assert_eq!(["new", "old", "older"].map(|id| pack.find_level_by_id(id)), [Some(by_name); 3]);
    assert_eq!(pack.find_level_by_id("c/bare"), Some(pack.find_level("c/bare.lvl").unwrap()));
    assert_eq!(["", "New", "n300", "b.lvl#new"].map(|id| pack.find_level_by_id(id)), [None; 4]);
}

#[test]
fn reading_a_level_allocates_nothing() {
    let text =
        "was: old\na = floor + plate opens=exit\nb = floor + door id=exit\ngrid:\nWrS1abG\nrope: 0,0 1,0 2,0";
    let pack = Project::with("a.lvl", text).pack();
    let allocations = allocation_counter::measure(|| {
        let level = pack.level(pack.find_level_by_id("old").unwrap()).unwrap();
        let opens = level.entities().find_map(|entity| entity.property("opens")).unwrap();
        assert_eq!(level.find_entity(opens.as_str().unwrap()).unwrap().x(), 5);
        assert_eq!((level.tile(6, 0), level.tile(7, 0), level.tile(0, 1)), (Some("goal"), None, None));
        assert!(level.ropes().next().unwrap().points().eq([(0, 0), (1, 0), (2, 0)]));
    });
    assert_eq!(allocations.count_total, 0);
}
