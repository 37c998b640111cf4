//! All the strings that one reader is served by.

use std::fmt;

use zerocopy::FromBytes;

use super::{Strings, Translation};
use crate::format::name_index::Hashed;
use crate::format::strings::{IS_SOURCE, StringsInfo, serves, split_key};
use crate::{Asset, Kind, Level, Pack, Result};

const WORDS: usize = 8;

/// Every file of a language, over those that it falls back to. Nothing here allocates.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let language = pack.language("pt-BR")?;
/// let (title, coins) = (language.get("New game"), language.plural("%d coin", 21));
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Language<'a> {
    pack: &'a Pack,
    /// The longest tag in the pack that serves the reader. Any other that does is a start of this one.
    tag: &'a str,
    /// Each bit stands for a run of `stride` indexes, and is set if one of those files serves the reader.
    runs: [u64; WORDS],
    stride: u32,
}

fn info<'a>(asset: &Asset<'a>) -> Option<&'a StringsInfo> {
    StringsInfo::ref_from_prefix(asset.info_bytes()).ok().map(|(info, _)| info)
}

/// Whether a file is in a language that serves the reader, or is the source.
fn is_for(info: &StringsInfo, reader: &str) -> bool {
    let may_serve = reader.bytes().next().is_some_and(|first| first.eq_ignore_ascii_case(&info.language[0]));
    info.flags & IS_SOURCE != 0 || may_serve && serves(info.language(), reader)
}

impl Pack {
    /// The strings for a tag such as `pt-BR` or `pt_BR.UTF-8`. They fall back to `pt`, and then to the source's text,
    /// so it fails only if one of the files is damaged.
    pub fn language(&self, tag: &str) -> Result<Language<'_>> {
        let stride = self.extent(Kind::Strings).0.div_ceil(WORDS as u32 * u64::BITS).max(1);
        let mut language = Language { pack: self, tag: "", runs: [0; WORDS], stride };
        for asset in self.entries(Kind::Strings) {
            let Some(info) = info(&asset).filter(|info| is_for(info, tag)) else { continue };
            asset.in_bounds()?;
            let run = asset.index() / stride;
            language.runs[(run / u64::BITS) as usize] |= 1 << (run % u64::BITS);
            if info.language().len() > language.tag.len() && serves(info.language(), tag) {
                language.tag = info.language();
            }
        }
        Ok(language)
    }

    /// The tag of each language that has strings, in alphabetical order.
    pub fn languages(&self) -> Vec<&str> {
        let mut tags =
            Vec::from_iter(self.entries(Kind::Strings).filter_map(|it| info(&it)).map(StringsInfo::language));
        tags.sort_unstable();
        tags.dedup();
        tags
    }
}

impl<'a> Language<'a> {
    /// The closest language that the pack has. It is empty if there is only the source's text.
    pub fn tag(&self) -> &'a str {
        self.tag
    }

    /// The text for an id or a generated key, or else the id itself.
    pub fn get<'b>(&self, key: &'b str) -> &'b str
    where
        'a: 'b,
    {
        self.find(key).unwrap_or(split_key(key).1)
    }

    /// As [`get`](Self::get), for an id that has a context.
    pub fn get_in<'b>(&self, context: &str, id: &'b str) -> &'b str
    where
        'a: 'b,
    {
        self.best(Some(context), id, Translation::text).unwrap_or(id)
    }

    /// As [`get`](Self::get), but `None` if nothing translates it.
    pub fn find(&self, key: &str) -> Option<&'a str> {
        let (context, id) = split_key(key);
        self.best(context, id, Translation::text)
    }

    /// The form for a count, by the id or the generated key of the singular. The count is not written into it.
    pub fn plural<'b>(&self, key: &'b str, count: u64) -> &'b str
    where
        'a: 'b,
    {
        let (context, id) = split_key(key);
        self.counted(context, id, count)
    }

    /// As [`plural`](Self::plural), for an id that has a context.
    pub fn plural_in<'b>(&self, context: &str, id: &'b str, count: u64) -> &'b str
    where
        'a: 'b,
    {
        self.counted(Some(context), id, count)
    }

    /// A level's title, looked up with the level's id as its context, and then with none.
    pub fn title<'b>(&self, level: &Level<'b>) -> &'b str
    where
        'a: 'b,
    {
        self.best(Some(level.id()), level.title(), Translation::text)
            .unwrap_or_else(|| self.get(level.title()))
    }

    fn counted<'b>(&self, context: Option<&str>, id: &'b str, count: u64) -> &'b str
    where
        'a: 'b,
    {
        // Any language's file may know the source's plural.
        let in_source = || {
            let (id, files) = (Hashed::new(id), self.pack.all_strings());
            files.take_while(|_| count != 1).find_map(|file| file.find_in(context, id)?.plural_id())
        };
        self.best(context, id, |entry| entry.text_for(count)).or_else(in_source).unwrap_or(id)
    }

    /// The closest language wins, then the highest pack of a stack, and then the last file.
    fn best(
        &self,
        context: Option<&str>,
        id: &str,
        read: impl Fn(&Translation<'a>) -> Option<&'a str>,
    ) -> Option<&'a str> {
        let id = Hashed::new(id);
        let answer = |asset: Asset<'a>| {
            let language = info(&asset).filter(|info| is_for(info, self.tag))?.language();
            let text = read(&Strings::new(asset).find_in(context, id)?)?;
            let closeness = if serves(language, self.tag) { language.len() } else { 0 };
            Some(((closeness, asset.origin()), text))
        };
        self.files().filter_map(answer).max_by_key(|(rank, _)| *rank).map(|(_, text)| text)
    }

    fn files(&self) -> impl Iterator<Item = Asset<'a>> {
        let runs = (0..).step_by(u64::BITS as usize).zip(self.runs).flat_map(|(first, word): (u32, u64)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
        });
        let indexes = runs.flat_map(|run| (run * self.stride..).take(self.stride as usize));
        indexes.filter_map(|index| self.pack.asset_at(Kind::Strings, index))
    }
}

impl fmt::Debug for Language<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "language {:?}", self.tag)
    }
}
