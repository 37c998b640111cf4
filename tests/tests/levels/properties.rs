//! Random levels, from fixed seeds, through the writers, the parsers and the pack.

use fastrand::Rng;
use levels_text::{Cell, Dialect, Entity, FieldType, Grid, Level, Property, Scalar, Value, editor, native};
use mton_tests::Project;
use pack_runtime::Value as View;

use crate::support::{clean, dialect_with};

const TYPES: [&str; 12] =
    ["bool", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "string", "ref"];

/// The fields of `thing`: one of each type, and a list of each.
fn fields() -> impl Iterator<Item = (String, FieldType)> {
    TYPES.into_iter().flat_map(|name| {
        let field = |prefix, is_list| {
            (format!("{prefix}_{name}"), FieldType::new(Scalar::from_name(name).unwrap(), is_list))
        };
        [field("one", false), field("many", true)]
    })
}

fn declarations() -> Vec<String> {
    fields().map(|(name, field_type)| format!("{name}: {field_type}")).collect()
}

fn dialect() -> Dialect {
    dialect_with(&declarations().iter().map(String::as_str).collect::<Vec<_>>())
}

/// Made mostly of what the notation gives a meaning to.
fn awkward_text(random: &mut Rng) -> String {
    let characters: Vec<char> = "ab1 \t\n\r\"'\\;:=+,[]#é氷“\u{200b}".chars().collect();
    (0..random.usize(..6)).map(|_| *random.choice(&characters).unwrap()).collect()
}

fn one_line(random: &mut Rng) -> String {
    format!("<{}>", awkward_text(random).replace(['\n', '\r'], ""))
}

/// `None` for a `ref` with nothing to refer to.
fn scalar(random: &mut Rng, scalar: Scalar, ids: &[String]) -> Option<Value> {
    Some(match scalar {
        Scalar::Bool => Value::Bool(random.bool()),
        Scalar::F32 => {
            Value::Float(Some(f32::from_bits(random.u32(..))).filter(|it| it.is_finite()).unwrap_or(-0.0))
        }
        Scalar::String => Value::Text(awkward_text(random)),
        Scalar::Ref => Value::Text(random.choice(ids)?.clone()),
        integer => {
            let (sign, bits) = integer.name().split_at(1);
            let count = 1_i128 << bits.parse::<u32>().unwrap();
            let offset = [0, count - 1, random.i128(0..count)][random.usize(..3)];
            Value::Integer(if sign == "i" { offset - count / 2 } else { offset })
        }
    })
}

fn thing(random: &mut Rng, cell: Cell, ids: &[String]) -> Entity {
    let mut entity = Entity::new("thing", cell);
    for (name, field_type) in fields() {
        let value = if field_type.is_list {
            Some(Value::List(
                (0..random.usize(..3)).filter_map(|_| scalar(random, field_type.scalar, ids)).collect(),
            ))
        } else {
            scalar(random, field_type.scalar, ids)
        };
        entity.properties.extend(value.map(|value| Property::new(name, field_type, value)));
    }
    entity
}

fn cells(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height as u16).flat_map(move |y| (0..width as u16).map(move |x| Cell { x, y }))
}

fn any_level(seed: u64) -> Level {
    let random = &mut Rng::with_seed(seed);
    let (width, height) = (random.usize(3..8), random.usize(1..6));
    let tiles = (0..width * height).map(|_| ["floor", "floor", "wall", "goal", "溶岩"][random.usize(..5)]);
    let mut level = Level::new(format!("é;{seed}"), "none", Grid::new(width, height, tiles).unwrap());
    if random.bool() {
        (level.title, level.author) = (one_line(random), Some(one_line(random)));
        (level.par, level.solution) = (Some(random.u32(..)), Some("udlr".repeat(random.usize(1..3))));
        level.former_ids = vec![format!("{}{seed}", awkward_text(random))];
    }
    let (has_rope, mut ids) = (random.bool(), Vec::new());
    level.ropes.extend(has_rope.then(|| cells(3, 1).collect()));
    for cell in cells(width, height) {
        if has_rope && cell.y == 0 && cell.x < 3 {
            level.entities.push(Entity::new(if cell.x == 1 { "rope" } else { "roll" }, cell));
        }
        if random.u8(..5) == 0 {
            let id = random.bool().then(|| format!("{}{cell}", awkward_text(random)));
            ids.extend(id.clone());
            let mut entity = thing(random, cell, &ids);
            entity.id = id;
            level.entities.push(entity);
        }
    }
    level
}

#[test]
fn native_text_gives_back_what_was_written() {
    let dialect = dialect();
    for level in (0..300).map(any_level) {
        let bare = native::write_bare(&level, &dialect).unwrap();
        let with_header = native::write([&level], &dialect).unwrap();
        assert_eq!(
            clean(native::parse(&bare, &level.id, &dialect)),
            clean(native::parse(&with_header, "", &dialect))
        );
        assert_eq!(clean(native::parse(&with_header, "", &dialect)), [level], "{with_header}");
    }
}

#[test]
fn editor_files_give_back_what_was_written() {
    let dialect = dialect();
    for seed in 0..50 {
        let random = &mut Rng::with_seed(seed);
        let (width, height) = (random.usize(1..4), random.usize(1..4));
        let mut level =
            Level::new("a", "none", Grid::new(width, height, vec!["floor"; width * height]).unwrap());
        level.entities = cells(width, height).step_by(2).map(|cell| thing(random, cell, &[])).collect();
        let from_binary =
            clean(editor::parse_binary(&editor::write_binary(&level, &dialect).unwrap(), "a", &dialect));
        let from_json =
            clean(editor::parse_json(&editor::write_json(&level, &dialect).unwrap(), "a", &dialect));
        assert_eq!([from_binary, from_json].concat(), [level.clone(), level]);
    }
}

fn shows(view: View, value: &Value, scalar: Scalar) -> bool {
    match (view, value) {
        (View::Bool(seen), Value::Bool(value)) => seen == *value,
        (View::Float(seen), Value::Float(value)) => seen.to_bits() == value.to_bits(),
        (View::String(seen), Value::Text(text)) => seen == text && scalar == Scalar::String,
        (View::Ref(seen), Value::Text(text)) => seen == text && scalar == Scalar::Ref,
        (View::List(seen), Value::List(items)) => {
            seen.iter().len() == items.len()
                && seen.iter().zip(items).all(|(seen, item)| shows(seen, item, scalar))
        }
        (seen, value) => seen.as_integer().map(Value::Integer).as_ref() == Some(value),
    }
}

fn project_of(levels: &[Level]) -> Project {
    let config = format!("[levels]\nrules = \"none\"\nactors.thing.fields = {:?}", declarations());
    Project::with("pack.toml", config).and("all.lvl", native::write(levels, &dialect()).unwrap())
}

#[test]
fn the_runtime_shows_what_was_parsed() {
    let levels: Vec<Level> = (0..100).map(any_level).collect();
    let pack = project_of(&levels).pack();
    let position = |cell: &Cell| (u32::from(cell.x), u32::from(cell.y));
    assert_eq!(pack.levels().len(), levels.len());
    for (view, level) in pack.levels().zip(&levels) {
        assert_eq!(
            (view.id(), view.title(), view.author()),
            (&*level.id, &*level.title, level.author.as_deref())
        );
        assert_eq!((view.par(), view.solution()), (level.par, level.solution.as_deref()));
        assert_eq!(view.gameplay_hash(), level.gameplay_hash());
        assert!(view.former_ids().eq(&level.former_ids));
        assert!(cells(9, 7).all(|Cell { x, y }| view.tile(x.into(), y.into()) == level.grid.tile(x, y)));
        let ropes: Vec<Vec<_>> = level.ropes.iter().map(|rope| rope.iter().map(position).collect()).collect();
        assert!(view.ropes().map(|rope| rope.points().collect::<Vec<_>>()).eq(ropes));
        assert_eq!(view.entities().len(), level.entities.len());
        for (view, entity) in view.entities().zip(&level.entities) {
            assert_eq!(
                (view.uid(), view.id(), view.kind()),
                (entity.uid(), entity.id.as_deref(), &*entity.kind)
            );
            assert_eq!(
                ((view.x(), view.y()), view.properties().len()),
                (position(&entity.cell), entity.properties.len())
            );
            for (view, Property { name, field_type, value, .. }) in view.properties().zip(&entity.properties)
            {
                assert_eq!((view.name(), view.type_name()), (&**name, field_type.scalar.name()));
                assert!(shows(view.value(), value, field_type.scalar), "{view:?} is not {value:?}");
            }
        }
    }
}

#[test]
fn extracted_levels_build_into_the_same_pack() {
    let project = project_of(&(0..100).map(any_level).collect::<Vec<_>>());
    project.put("bare one.lvl", "title: Bare\n1p");
    project.put("set.sok", "Author: All\n\n; A\n5#|#@$.#|5#\n\n; B\n-4#|2#+$-#|6#");
    project.build().ok();
    project.packer("extract game.mton -o out").ok();
    project.packer("build out -o again.mton").ok();
    assert!(project.read("again.mton") == project.read("game.mton"));
}
