//! Finds the pictures that are frames side by side.

use std::collections::HashSet;

use super::suggestion::Suggestion;
use crate::config::escape_glob;
use crate::import::picture::Picture;
use crate::import::{Form, Origin, Scratch};
use crate::process::picture;
use crate::source::names::without_extension;
use crate::survey::{Survey, place_in_sequence};

const MOST_FRAMES: u32 = 1024;
const LEAST_SIDE: u32 = 8;
/// A larger size in a name is more likely a screen's.
const NAMED_SIDES: std::ops::RangeInclusive<u32> = LEAST_SIDE..=160;
const LARGEST_STRIP: u64 = 16 << 20;

/// Maps need their pictures whole.
pub fn suggest(survey: &Survey, pictures_of_maps: &HashSet<&str>) -> Vec<Suggestion> {
    let suggestion = |origin: Origin| {
        let Form::Picture(picture) = origin.product.form else { return None };
        if origin.product.name.is_some() || pictures_of_maps.contains(origin.name()) {
            return None;
        }
        let stem = without_extension(origin.name().rsplit('/').next()?).to_lowercase();
        let by_name = || Some((cell_by_name(&stem, picture)?, "its name"));
        let ([width, height], evidence) =
            by_name().or_else(|| Some((cell_of_strip(origin, picture)?, "its gaps")))?;
        let count = (picture.width / width) * (picture.height / height);
        (2..=MOST_FRAMES).contains(&count).then(|| Suggestion {
            comment: format!("By {evidence}, this has {count} frames. Without this rule, it is one texture."),
            glob: escape_glob(origin.name()),
            keys: format!("kind = \"sheet\"\ngrid = [{width}, {height}]"),
        })
    };
    survey.products().filter_map(suggestion).collect()
}

/// The first run of numbered pictures. Only their author knows whether they are frames or, say, tiles.
pub fn sequence(survey: &Survey) -> Option<Suggestion> {
    let is_picture = |it: &Origin| matches!(it.product.form, Form::Picture(_)) && it.product.name.is_none();
    let names = Vec::from_iter(survey.products().filter(is_picture).map(|it| it.name()));
    let sheet_of = |name| place_in_sequence(name).map(|(sheet, _)| sheet);
    let run = names
        .chunk_by(|a, b| sheet_of(a).is_some() && sheet_of(a) == sheet_of(b))
        .find(|run| run.len() >= 3)?;
    let before_number =
        without_extension(run[0]).trim_end_matches(|it: char| it.is_ascii_digit() || it == ')');
    Some(Suggestion {
        comment: "Numbered pictures, such as these, can be an animation's frames.".to_owned(),
        glob: escape_glob(before_number) + "[0-9]*",
        keys: "sequence = true".to_owned(),
    })
}

/// From a name such as `hero_16x24`, `Run (32x32)`, `bandit_64_80` or `walk_strip8`.
fn cell_by_name(stem: &str, Picture { width, height, .. }: Picture) -> Option<[u32; 2]> {
    let number = |digits: Option<&str>| digits?.parse::<u32>().ok().filter(|&it| it > 0);
    let first_number = |text: &str| number(text.split(|c: char| !c.is_ascii_digit()).next());
    let last_number = |text: &str| number(text.rsplit(|c: char| !c.is_ascii_digit()).next());
    let stated = |(at, _)| Some([last_number(&stem[..at])?, first_number(&stem[at + 1..])?]);
    let of_strip = || first_number(stem.split_once("strip")?.1).filter(|&it| width.is_multiple_of(it));
    let cell =
        stem.rmatch_indices(['x', '_']).find_map(stated).or_else(|| Some([width / of_strip()?, height]))?;
    let fits = |side: u32, cell: u32| NAMED_SIDES.contains(&cell) && side.is_multiple_of(cell);
    // `icon_32x32@2x` is one picture at twice that size.
    (!stem.contains('@') && fits(width, cell[0]) && fits(height, cell[1])).then_some(cell)
}

/// A row of squares, each with something in it that doesn't run on into the next.
fn cell_of_strip(origin: Origin, picture: Picture) -> Option<[u32; 2]> {
    let side = picture.height;
    let is_row = side >= LEAST_SIDE && picture.width.is_multiple_of(side) && picture.width / side >= 3;
    if !is_row || picture.size() > LARGEST_STRIP {
        return None;
    }
    let pixels = picture::untouched(origin, picture, &mut Scratch::default()).ok()?;
    let mut is_drawn = vec![false; picture.width as usize];
    for (at, pixel) in pixels.as_chunks::<4>().0.iter().enumerate() {
        is_drawn[at % picture.width as usize] |= pixel[3] > 0;
    }
    // A gap across the middle means two rows of smaller frames, whose size can't be told.
    let rows: Vec<&[[u8; 4]]> = pixels.as_chunks().0.chunks(picture.width as usize).collect();
    let (above, below) = (rows[rows.len() / 2 - 1], rows[rows.len() / 2]);
    if !above.iter().zip(below).any(|(above, below)| above[3] > 0 && below[3] > 0) {
        return None;
    }
    let cells: Vec<&[bool]> = is_drawn.chunks(side as usize).collect();
    let runs_on = |pair: &[&[bool]]| pair[0].last() == Some(&true) && pair[1][0];
    (cells.iter().all(|cell| cell.contains(&true)) && !cells.windows(2).any(runs_on)).then_some([side, side])
}
