//! A line of help in the first level that has each mechanic.

use pack_runtime::Level;

use crate::catalog::Catalog;

pub const WITH_KEYS: &str = "Slide to the flag with the arrows, WASD or a swipe.";
pub const WITHOUT_KEYS: &str = "Swipe to slide to the flag.";

/// By the name of an entity's kind, a tile or a rule set.
const LESSONS: [(&str, &str); 7] = [
    ("sokoban", "No ice in here. Push every box onto a mark."),
    ("slide", WITH_KEYS),
    ("rope", "A tied roll goes no further than its rope."),
    ("passable", "A puddle freezes solid once you have crossed it."),
    ("door", "A door is open while each of its plates holds a roll."),
    ("roll", "A roll stops a slide. From beside it, you can push it."),
    ("snow", "Snow stops a slide."),
];

pub fn for_level(catalog: &Catalog, level: &Level) -> Option<&'static str> {
    let introduces = |mechanic| {
        let first = || catalog.levels().find(|other| has(other, mechanic));
        has(level, mechanic) && first().is_some_and(|first| first.id() == level.id())
    };
    LESSONS.into_iter().find(|(mechanic, _)| introduces(mechanic)).map(|(_, lesson)| lesson)
}

fn has(level: &Level, mechanic: &str) -> bool {
    let kinds = level.entities().map(|entity| entity.kind());
    level.tile_names().chain(kinds).chain([level.rules()]).any(|name| name == mechanic)
}
