//! Where `.world` files put maps.

use std::collections::HashMap;

use regex_automata::meta::Regex;

use crate::import::maps::files::{Files, folder_of, name_from};
use crate::import::maps::node::{Node, Result, with_root};

#[derive(Default)]
struct Worlds {
    /// By map: its world, and its place.
    listed: HashMap<String, (String, [i32; 2])>,
    patterns: Vec<Pattern>,
}

/// Places the maps of a world's folder by two numbers in their names.
struct Pattern {
    world: String,
    regex: Regex,
    multiplier: [i32; 2],
    offset: [i32; 2],
}

/// The name of the first world that has this map, and its place there.
pub fn place(map: &str, files: &mut Files) -> Result<Option<(String, [i32; 2])>> {
    let all = files.around.map_or(&[][..], |around| around.tiled_files);
    let worlds = files.once("", |files| {
        let mut worlds = Worlds::default();
        for name in all.iter().filter(|name| name.ends_with(".world")) {
            let read =
                files.read(name).and_then(|file| with_root(&file, name, |root| worlds.add(root, files)));
            // Other programs' files have this extension too, and no map needs one.
            if let Err(error) = read {
                files.warn(|| error.prefixed("no map is placed by this world: "));
            }
        }
        Ok(worlds)
    })?;
    let by_pattern = || worlds.patterns.iter().find_map(|it| Some((it.world.clone(), it.place(map)?)));
    Ok(worlds.listed.get(map).cloned().or_else(by_pattern))
}

impl Worlds {
    fn add(&mut self, root: &Node, files: &mut Files) -> Result<()> {
        let pair = |node: &Node, [x, y]: [&str; 2], usual| {
            Result::Ok([node.whole(x)?.unwrap_or(usual), node.whole(y)?.unwrap_or(usual)])
        };
        let world = root.file_name.to_owned();
        for node in root.list("maps")? {
            let node = node?;
            let Some(map) = name_from(&world, &node.need_text("fileName")?) else { continue };
            files.expect_file(&node.need_text("fileName")?, &node, "fileName");
            let place = (world.clone(), pair(&node, ["x", "y"], 0)?);
            self.listed.entry(map).or_insert(place);
        }
        for node in root.list("patterns")? {
            let node = node?;
            let wrong = |_| node.error_at("regexp", "this pattern can't be read", "list the maps instead");
            self.patterns.push(Pattern {
                world: world.clone(),
                regex: Regex::new(&node.need_text("regexp")?).map_err(wrong)?,
                multiplier: pair(&node, ["multiplierX", "multiplierY"], 1)?,
                offset: pair(&node, ["offsetX", "offsetY"], 0)?,
            });
        }
        Ok(())
    }
}

impl Pattern {
    fn place(&self, map: &str) -> Option<[i32; 2]> {
        let file = map.rsplit('/').next().filter(|_| folder_of(map) == folder_of(&self.world))?;
        let mut found = self.regex.create_captures();
        self.regex.captures(file, &mut found);
        let along = |axis: usize| {
            let number: i32 = file[found.get_group(axis + 1)?].parse().ok()?;
            number.checked_mul(self.multiplier[axis])?.checked_add(self.offset[axis])
        };
        Some([along(0)?, along(1)?])
    }
}
