//! Levels that belong together: those of one collection, one file, or one folder of one-level files.

use std::ops::Range;

use pack_runtime::Level;

pub struct Group {
    pub title: String,
    pub credit: Option<String>,
    /// Its levels' places in play order.
    pub places: Range<usize>,
}

/// Takes each level with its name, in play order.
pub fn gather<'a>(levels: impl Iterator<Item = (&'a str, Level<'a>)>) -> Vec<Group> {
    let (mut groups, mut last_home) = (Vec::<Group>::new(), None);
    for (place, (name, level)) in levels.enumerate() {
        let (path, title) = match name.rsplit_once('#') {
            Some((file, _)) => (file, last_part(file.rsplit_once('.').map_or(file, |(stem, _)| stem))),
            None => name.rsplit_once('/').map_or(("", "Levels"), |(folder, _)| (folder, last_part(folder))),
        };
        let home = Some((level.collection().unwrap_or(path), level.credit()));
        match groups.last_mut() {
            Some(group) if home == last_home => group.places.end += 1,
            _ => groups.push(Group {
                title: level.collection().unwrap_or(title).to_owned(),
                credit: level.credit().map(str::to_owned),
                places: place..place + 1,
            }),
        }
        last_home = home;
    }
    groups
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Group {
    /// Counts from 1 within the group.
    pub fn number(&self, place: usize) -> usize {
        place - self.places.start + 1
    }

    /// Such as `2. Near Miss`, or `Microban 2` where the title is only a number.
    pub fn caption(&self, place: usize, title: &str) -> String {
        if title.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{} {title}", self.title)
        } else if self.places.len() == 1 {
            title.to_owned()
        } else {
            format!("{}. {title}", self.number(place))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_grouped_by_collection_file_or_folder_and_numbered_within_that() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("src/singles")).unwrap();
        for (name, text) in [
            ("pack.toml", "edition = 2"),
            ("a.lvl", "collection: Thaw\n[level a]\ngrid:\n1G"),
            ("b.lvl", "collection: Thaw\n[level b]\ntitle: Drip\ngrid:\n1G"),
            ("c.lvl", "[level c]\ngrid:\n1G"),
            ("set.xsb", "; Tiny\n\n; Copyright: Ann\n\n; 1\n\n5#|#@$.#|5#\n\n; 2\n\n5#|#.$@#|5#"),
            ("singles/d.lvl", "1G"),
            ("singles/e.lvl", "1G"),
        ] {
            std::fs::write(folder.path().join("src").join(name), text).unwrap();
        }
        mton_packer::Build::new(folder.path().join("src")).write(folder.path().join("pack")).unwrap();
        let pack = pack_runtime::Pack::read(folder.path().join("pack")).unwrap();
        let groups = gather(pack.levels().map(|level| (level.name(), level)));
        let found: Vec<_> =
            groups.iter().map(|it| (&*it.title, it.credit.as_deref(), it.places.clone())).collect();
        assert_eq!(
            found,
            [("Thaw", None, 0..2), ("c", None, 2..3), ("Tiny", Some("Ann"), 3..5), ("singles", None, 5..7)]
        );
        let caption =
            |group: usize, place| groups[group].caption(place, pack.levels().nth(place).unwrap().title());
        assert_eq!([caption(0, 1), caption(1, 2), caption(2, 3)], ["2. Drip", "c", "Tiny 1"]);
    }
}
