//! Gives each grid its title and author, from the text round it.

use super::gap::{Ends, Gap, Name};
use super::preface;
use super::side::{self, Side, Verdict};
use crate::text::Piece;
use crate::{Collection, Diagnostic};

/// One title and one author for each grid.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub titles: Vec<Option<Name<'a>>>,
    pub authors: Vec<Option<Name<'a>>>,
    /// A warning, if the titles could be read another way.
    pub doubt: Option<Diagnostic>,
    pub collection: Collection,
}

/// Takes the text before, between and after the grids.
pub(super) fn read<'a>(texts: &[Piece<'a>]) -> Names<'a> {
    let read_gap = |(at, &text)| Gap::read(text, at > 0, at + 1 < texts.len());
    let gaps: Vec<Gap> = texts.iter().enumerate().map(read_gap).collect();
    let [header, between @ .., footer] = &*gaps else { return Names::default() };
    let file = File { header, between, footer };
    let mut names = Names { titles: vec![None; between.len() + 1], ..Names::default() };
    file.add_keyed_titles(&mut names);
    file.add_plain_titles(&mut names);
    names.authors = file.authors(&names.titles);
    // Where each grid has a heading as well as a `Title:`, the first grid's is not the collection's name.
    let is_own = between.iter().all(|gap| gap.heading.is_some());
    names.collection = preface::read(texts[0], [names.titles[0], header.heading.filter(|_| is_own)]);
    names
}

/// `between[n]` follows grid `n`, counted from 0.
struct File<'a, 'g> {
    header: &'g Gap<'a>,
    between: &'g [Gap<'a>],
    footer: &'g Gap<'a>,
}

impl<'a> File<'a, '_> {
    fn add_keyed_titles(&self, names: &mut Names<'a>) {
        let habit = Habit::of(self, |gap| gap.title_keys);
        let each_has_one_before =
            [self.header].into_iter().chain(self.between).all(|gap| gap.title_keys.is_some());
        let mut any_above = false;
        for (above, gap) in self.between.iter().enumerate() {
            let Some(Ends { first, last }) = gap.title_keys else { continue };
            let side = |key: Name| match habit.side_of(key) {
                Some(side) => Verdict::Sure(side),
                None if !has_later_heading(gap, key) && habit.is_above => Verdict::Sure(Side::Above),
                None if !has_later_heading(gap, key) || each_has_one_before => Verdict::Guess(Side::Above),
                None => Verdict::Sure(Side::Below),
            };
            if names.settle(side(first), first) == Side::Below {
                names.titles[above] = Some(first);
            }
            if names.settle(side(last), last) == Side::Above {
                names.titles[above + 1] = Some(last);
                any_above = true;
            }
        }
        if let Some(keys) = self.footer.title_keys {
            let last_title = &mut names.titles[self.between.len()];
            if last_title.is_none() || keys.first.paragraph.touches_grid_above {
                *last_title = Some(keys.first);
            }
        }

        // At the top of the file, `Title:` may be the collection's.
        let Some(Ends { last: key, .. }) = self.header.title_keys else { return };
        let is_first_levels = if any_above {
            each_has_one_before || !has_later_heading(self.header, key)
        } else if self.between.is_empty() {
            !has_later_heading(self.header, key)
        } else {
            key.paragraph.touches_grid_below && self.header.heading.is_none_or(|it| it.is_before(key))
        };
        if is_first_levels {
            names.titles[0].get_or_insert(key);
        }
    }

    fn add_plain_titles(&self, names: &mut Names<'a>) {
        let verdict = side::of_plain_titles(self.header, self.between, self.footer);
        let (Verdict::Sure(side) | Verdict::Guess(side)) = verdict;
        // The last line of a preface titles the first level only if other levels have titles too.
        let has_company = self.between.is_empty() || self.between.iter().any(|gap| gap.heading.is_some());
        let first_heading = (self.header.heading)
            .filter(|it| self.header.heading_stands_alone || it.paragraph.touches_grid_below || has_company);
        let headings = [first_heading].into_iter().chain(self.between.iter().map(|gap| gap.heading));
        let captions = self.between.iter().chain([self.footer]).map(|gap| gap.caption);
        for (level, (heading, caption)) in headings.zip(captions).enumerate() {
            let title = if side == Side::Above { heading } else { caption };
            if let (None, Some(title)) = (names.titles[level], title) {
                names.settle(verdict, title);
                names.titles[level] = Some(title);
            }
        }
    }

    /// The header's author stands for any that is not given.
    fn authors(&self, titles: &[Option<Name<'a>>]) -> Vec<Option<Name<'a>>> {
        let habit = Habit::of(self, |gap| gap.author_keys);
        let mut authors = vec![None; titles.len()];
        let mut any_above = false;
        for (above, gap) in self.between.iter().enumerate() {
            let Some(Ends { first, last }) = gap.author_keys else { continue };
            let title_here = |level: usize| titles[level].filter(|&title| gap.holds(title));
            let side = |key| side_of_author(key, title_here(above), title_here(above + 1), &habit);
            if side(first) == Side::Below {
                authors[above] = Some(first);
            }
            if side(last) == Side::Above {
                authors[above + 1] = Some(last);
                any_above = true;
            }
        }
        if let Some(keys) = self.footer.author_keys {
            let last_author = &mut authors[self.between.len()];
            if last_author.is_none() || keys.first.paragraph.touches_grid_above {
                *last_author = Some(keys.first);
            }
        }

        let mut of_all = None;
        if let Some(Ends { first, last }) = self.header.author_keys {
            let title = titles[0].filter(|&title| self.header.holds(title));
            let follows_title = title.is_some_and(|title| title.is_before(last));
            let is_near = follows_title || last.paragraph.number == self.header.last_paragraph;
            let has_company = any_above || follows_title && titles[1..].iter().any(Option::is_some);
            let is_first_levels = is_near && (has_company || first.is_before(last));
            if is_first_levels {
                authors[0].get_or_insert(last);
            }
            of_all = Some(first).filter(|first| !is_first_levels || first.is_before(last));
        }
        let given = |author: Option<Name<'a>>| author.filter(|author| !author.text.is_empty());
        authors.into_iter().map(|author| given(author).or(given(of_all))).collect()
    }
}

impl Names<'_> {
    /// The side to take for a title. The first guess gets a warning.
    fn settle(&mut self, verdict: Verdict, title: Name) -> Side {
        let (Verdict::Sure(side) | Verdict::Guess(side)) = verdict;
        if matches!(verdict, Verdict::Guess(_)) && self.doubt.is_none() {
            let grid = if side == Side::Above { "below" } else { "above" };
            let warning = Diagnostic::warning(
                "it is unclear whether this file's titles are above or below their grids",
            )
            .label(title.span(), format!("taken as the title of the grid {grid}"))
            .help("write each title as a `Title:` line directly under its grid, with a blank line after it");
            self.doubt = Some(warning);
        }
        side
    }
}

/// Where a file puts the lines with one key, going by those whose grid is plain to see.
struct Habit {
    is_above: bool,
    is_below: bool,
    touches_first_grid: bool,
    follows_last_grid: bool,
}

impl Habit {
    fn of<'a>(file: &File<'a, '_>, keys: impl Fn(&Gap<'a>) -> Option<Ends<'a>>) -> Self {
        let between = || file.between.iter().filter_map(&keys);
        let at_top = keys(file.header).map(|keys| keys.last.paragraph);
        let is_at_end = keys(file.footer).is_some();
        Self {
            is_above: at_top.is_some() || between().any(|it| it.last.paragraph.touches_only_grid_below()),
            is_below: is_at_end || between().any(|it| it.first.paragraph.touches_only_grid_above()),
            touches_first_grid: at_top.is_some_and(|it| it.touches_grid_below),
            follows_last_grid: is_at_end,
        }
    }

    /// Which side of its grid a key between two grids is on, if its place or the habit shows that.
    fn side_of(&self, key: Name) -> Option<Side> {
        let is_only_below = self.follows_last_grid && !self.touches_first_grid;
        if key.paragraph.touches_only_grid_below() && !is_only_below {
            Some(Side::Above)
        } else {
            self.is_below.then_some(Side::Below)
        }
    }
}

fn has_later_heading(gap: &Gap, key: Name) -> bool {
    gap.heading.is_some_and(|heading| heading.paragraph.number > key.paragraph.number)
}

/// Which side of its grid an author between two grids is on. The titles are those in the same gap.
fn side_of_author(key: Name, earlier_title: Option<Name>, later_title: Option<Name>, habit: &Habit) -> Side {
    let is_beside = |title: Option<Name>| title.is_some_and(|title| title.paragraph == key.paragraph);
    if key.paragraph.touches_only_grid_above() {
        return Side::Below;
    }
    if later_title.is_some_and(|title| title.is_before(key)) {
        return Side::Above;
    }
    if is_beside(earlier_title) {
        return Side::Below;
    }
    if let Some(side) = habit.side_of(key) {
        return side;
    }
    // By the format, all that comes before the next level's title is a note on the last level.
    let is_next_levels = match later_title {
        Some(_) => is_beside(later_title) && (!key.paragraph.touches_grid_above || habit.touches_first_grid),
        None => earlier_title.is_none() && habit.is_above,
    };
    if is_next_levels { Side::Above } else { Side::Below }
}
