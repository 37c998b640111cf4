//! Picks the few lines that could name a level from the text before, between or after the grids.

use super::line::lines;
use super::moves::{self, Moves};
use super::note::Note;
use crate::Span;
use crate::text::Piece;

/// Lines with no break between them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Paragraph {
    /// Later paragraphs of a gap have higher numbers.
    pub number: usize,
    pub touches_grid_above: bool,
    pub touches_grid_below: bool,
}

impl Paragraph {
    pub fn touches_only_grid_above(self) -> bool {
        self.touches_grid_above && !self.touches_grid_below
    }

    pub fn touches_only_grid_below(self) -> bool {
        self.touches_grid_below && !self.touches_grid_above
    }
}

/// A title or an author, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub line: Piece<'a>,
    pub paragraph: Paragraph,
}

impl Name<'_> {
    pub fn span(self) -> Span {
        self.line.span()
    }

    pub fn is_comment(self) -> bool {
        self.line.text.starts_with(';')
    }

    pub fn is_before(self, other: Self) -> bool {
        self.line.start < other.line.start
    }
}

/// Of the lines with one key, only the first can be the grid's above, and only the last the grid's below.
#[derive(Clone, Copy)]
pub(super) struct Ends<'a> {
    pub first: Name<'a>,
    pub last: Name<'a>,
}

#[derive(Default)]
pub(super) struct Gap<'a> {
    span: Span,
    pub title_keys: Option<Ends<'a>>,
    pub author_keys: Option<Ends<'a>>,
    /// The title of the grid above, if titles stand below their grids.
    pub caption: Option<Name<'a>>,
    /// The title of the grid below, if titles stand above their grids.
    pub heading: Option<Name<'a>>,
    /// Whether the heading has a paragraph to itself.
    pub heading_stands_alone: bool,
    /// The number of the last paragraph.
    pub last_paragraph: usize,
}

impl<'a> Gap<'a> {
    pub fn read(text: Piece<'a>, has_grid_above: bool, has_grid_below: bool) -> Self {
        let mut gap = Self { span: text.span(), ..Self::default() };
        let mut draft = Draft::default();
        draft.paragraph.touches_grid_above = has_grid_above;
        let mut lines = lines(text).peekable();
        let mut above = None;
        while let Some(line) = lines.next() {
            let line = line.trim();
            let note = Note::read(line);
            if note == Note::Break {
                if draft.lines > 0 {
                    gap.add(&draft);
                    draft = Draft::default();
                    draft.paragraph.number = gap.last_paragraph + 1;
                }
                draft.paragraph.touches_grid_above = false;
                continue;
            }
            draft.paragraph.touches_grid_below = has_grid_below && lines.peek().is_none();
            if draft.is_moves(note, above) {
                draft.add_moves(&mut gap, above);
            } else {
                draft.add(line, note);
            }
            above = Some((line, note));
        }
        if draft.lines > 0 {
            gap.add(&draft);
        }
        gap
    }

    pub fn holds(&self, name: Name) -> bool {
        self.span.contains(&name.line.start)
    }

    fn add(&mut self, draft: &Draft<'a>) {
        let paragraph = draft.paragraph;
        let placed = |name: Name<'a>| Name { paragraph, ..name };
        let extend = |ends: &mut Option<Ends<'a>>, more: Option<Ends<'a>>| {
            let Some(Ends { first, last }) = more else { return };
            *ends = Some(Ends { first: ends.map_or(placed(first), |ends| ends.first), last: placed(last) });
        };
        extend(&mut self.title_keys, draft.title_keys);
        // Away from the grids, a saved game's `Author:` is whoever played it.
        if !draft.has_moves || paragraph.touches_grid_above || paragraph.touches_grid_below {
            extend(&mut self.author_keys, draft.author_keys);
        }
        self.caption = self.caption.or(draft.caption().map(placed));
        if let Some(heading) = draft.heading() {
            self.heading = Some(placed(heading));
            self.heading_stands_alone = draft.lines == 1;
        }
        self.last_paragraph = paragraph.number;
    }
}

/// The paragraph being read.
#[derive(Default)]
struct Draft<'a> {
    paragraph: Paragraph,
    /// Moves and all that comes before them count as one line.
    lines: usize,
    title_keys: Option<Ends<'a>>,
    author_keys: Option<Ends<'a>>,
    /// A first line that could be a title with a colon in it.
    unknown_key: Option<Name<'a>>,
    /// A remark is a comment or a line of prose.
    first_remark: Option<Name<'a>>,
    previous_remark: Option<Name<'a>>,
    last_remark: Option<Name<'a>>,
    has_moves: bool,
    ends_with_moves: bool,
}

impl<'a> Draft<'a> {
    fn add(&mut self, line: Piece<'a>, note: Note<'a>) {
        let name = |text| Name { text, line, paragraph: Paragraph::default() };
        let extend = |ends: &mut Option<Ends<'a>>, last| {
            *ends = Some(Ends { first: ends.map_or(last, |ends| ends.first), last });
        };
        match note {
            Note::Title(text) if !text.is_empty() => extend(&mut self.title_keys, name(text)),
            Note::Author(text) => extend(&mut self.author_keys, name(text)),
            Note::UnknownKey(text) if self.lines == 0 => self.unknown_key = Some(name(text)),
            Note::Comment(text) | Note::Prose(text) => {
                // Prose after moves is a note on that game.
                if !self.has_moves || name(text).is_comment() {
                    self.first_remark.get_or_insert(name(text));
                }
                self.previous_remark = self.last_remark.replace(name(text));
            }
            Note::Break | Note::Title(_) | Note::KnownKey | Note::UnknownKey(_) => {}
        }
        self.lines += 1;
        self.ends_with_moves = false;
    }

    /// `above` is the last line that was not a break.
    fn is_moves(&self, note: Note, above: Option<(Piece, Note)>) -> bool {
        let Note::Prose(text) = note else { return false };
        let likelihood = moves::likelihood(text);
        if likelihood == Moves::No {
            return false;
        }
        let least = match above {
            Some((_, Note::Title(_) | Note::Author(_))) | None => Moves::Certain,
            Some((line, _)) if self.ends_with_moves || moves::is_heading(line.text) => Moves::Unlikely,
            Some((_, Note::Comment(_))) => Moves::Certain,
            Some(_) if self.lines > 0 && !self.paragraph.touches_grid_below => Moves::Likely,
            Some(_) => Moves::Certain,
        };
        likelihood >= least
    }

    /// The line above the moves is the saved game's own title, so it is no level's.
    fn add_moves(&mut self, gap: &mut Gap<'a>, above: Option<(Piece, Note)>) {
        if let Some((line, note)) = above
            && (!matches!(note, Note::Comment(_)) || moves::is_heading(line.text))
        {
            let is_that_line = |name: &mut Name| name.line.start == line.start;
            gap.caption.take_if(is_that_line);
            self.first_remark.take_if(is_that_line);
            self.unknown_key.take_if(is_that_line);
            if self.last_remark.take_if(is_that_line).is_some() {
                self.last_remark = self.previous_remark.take();
            }
        }
        gap.heading = None;
        self.lines = 1;
        self.has_moves = true;
        self.ends_with_moves = true;
    }

    /// The line that would title the grid above, if no earlier paragraph had one.
    fn caption(&self) -> Option<Name<'a>> {
        let is_long_note = !self.paragraph.touches_grid_above && self.previous_remark.is_some();
        self.first_remark.filter(|first| first.is_comment() || !is_long_note)
    }

    /// The line that would title the grid below, if no later paragraph had one.
    fn heading(&self) -> Option<Name<'a>> {
        let Some(last) = self.last_remark else {
            let is_apart = self.lines == 1 && !self.paragraph.touches_grid_above;
            return self.unknown_key.filter(|_| is_apart || self.paragraph.touches_grid_below);
        };
        let is_title = if self.paragraph.touches_grid_below {
            // Some files keep a level's solution between its title and its grid.
            !(self.ends_with_moves && self.paragraph.touches_grid_above)
        } else if self.has_moves {
            !self.ends_with_moves && self.lines == 2 && self.previous_remark.is_none_or(|_| last.is_comment())
        } else if self.paragraph.touches_grid_above || self.title_keys.is_some() {
            self.lines == 1
        } else {
            // Several lines of plain prose are a note, but `; 4` or `Level 4` may have a name under it.
            last.is_comment()
                || last.text.starts_with(['\'', '"'])
                || self.previous_remark.is_none_or(Name::is_comment)
        };
        is_title.then_some(last)
    }
}
