//! Matches a name against many globs, in a time that hardly grows with their number.
//!
//! A name can match a glob only if it holds the glob's plain text. One search finds all such texts, and
//! only the globs that they lead to are tried.

use std::collections::HashMap;

use aho_corasick::AhoCorasick;
use globset::{GlobBuilder, GlobSet};

use super::table::Value;
use crate::source::names::composed;

/// The glob that matches this name alone.
pub fn escape_glob(name: &str) -> String {
    globset::escape(name).replace('\\', r"\\")
}

#[derive(Debug)]
pub struct Glob {
    matcher: GlobSet,
    /// A name that matches holds some text from each of these lists.
    needs: Vec<Vec<String>>,
}

pub struct GlobIndex {
    texts: Option<AhoCorasick>,
    globs_of_text: Vec<Vec<usize>>,
    always_tried: Vec<usize>,
}

impl Glob {
    pub fn read(value: &Value) -> Option<Self> {
        if value.raw().is_array() {
            return value.wants("one text", "one glob can hold several, as in `{a,b}/*.png`");
        }
        Self::new(&composed(value.text()?)).map_or_else(
            |error| {
                value.fail(
                    format!("this is not a valid glob: {}", error.kind()),
                    "put a `\\` before a literal `[`, `{` or `*`",
                )
            },
            Some,
        )
    }

    fn new(written: &str) -> Result<Self, globset::Error> {
        let pattern = written.trim_start_matches("./").trim_start_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build()?;
        Ok(Self { matcher: GlobSet::new([glob])?, needs: needs(pattern) })
    }

    pub fn matches(&self, name: &str) -> bool {
        self.matcher.is_match(name)
    }
}

impl GlobIndex {
    pub fn new<'a>(globs: impl Iterator<Item = &'a Glob> + Clone) -> Self {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for text in globs.clone().flat_map(|glob| glob.needs.iter().flatten()) {
            *uses.entry(text).or_default() += 1;
        }
        let (mut by_text, mut always_tried) = (HashMap::<&str, Vec<usize>>::new(), Vec::new());
        for (index, glob) in globs.clone().enumerate() {
            match glob.needs.iter().min_by_key(|texts| texts.iter().map(|text| uses[&**text]).sum::<usize>())
            {
                Some(rarest) => rarest.iter().for_each(|text| by_text.entry(text).or_default().push(index)),
                None => always_tried.push(index),
            }
        }
        let (texts, globs_of_text): (Vec<&str>, _) = by_text.into_iter().unzip();
        let texts = AhoCorasick::new(texts).ok();
        if texts.is_none() {
            always_tried = (0..globs.count()).collect();
        }
        Self { texts, globs_of_text, always_tried }
    }

    /// The positions of the globs that may match, ascending.
    pub fn candidates(&self, name: &str) -> Vec<usize> {
        let mut found = self.always_tried.clone();
        if let Some(texts) = self.texts.as_ref().filter(|_| !self.globs_of_text.is_empty()) {
            for hit in texts.find_overlapping_iter(&format!("/{name}/")) {
                found.extend(&self.globs_of_text[hit.pattern().as_usize()]);
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Names are searched with a `/` at each end, since `**/a` matches plain `a`.
fn needs(pattern: &str) -> Vec<Vec<String>> {
    let (mut needs, mut plain) = (Vec::new(), String::from("/"));
    let mut rest = pattern;
    while let Some(at) = rest.find(['*', '?', '[', '{', '\\']) {
        plain.push_str(&rest[..at]);
        let (sign, after) = (rest.as_bytes()[at], &rest[at + 1..]);
        if sign == b'\\' {
            let escaped = after.ceil_char_boundary(1);
            plain.push_str(&after[..escaped]);
            rest = &after[escaped..];
            continue;
        }
        needs.push(vec![std::mem::take(&mut plain)]);
        let group = match sign {
            b'[' => after.split_once(']').filter(|(class, _)| !matches!(*class, "" | "!" | "^")),
            b'{' => after.split_once('}').filter(|(choices, _)| !choices.contains(['[', '{', '\\'])),
            _ => Some(("", after)),
        };
        // Whatever follows a more tangled group is left for the matcher.
        let Some((inside, after)) = group else { return without_empty(needs) };
        if sign == b'{' {
            let longest = |choice: &str| {
                choice.split(['*', '?', '/']).max_by_key(|it| it.len()).unwrap_or("").to_owned()
            };
            needs.push(inside.split(',').map(longest).collect());
        }
        rest = after;
    }
    needs.push(vec![format!("{plain}{rest}/")]);
    without_empty(needs)
}

fn without_empty(mut needs: Vec<Vec<String>>) -> Vec<Vec<String>> {
    needs.retain(|texts| texts.iter().all(|text| text.contains(|c| c != '/')));
    needs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_glob_that_matches_is_passed_over() {
        let pieces = [
            "a",
            "b",
            "é",
            "/",
            "*",
            "**",
            "**/",
            "/**",
            "?",
            "[ab]",
            "[]a]",
            "[!a]",
            "{a,b}",
            "{a/,**/b}",
            "{a,{b,é}}",
            "{,a}",
            "\\*",
            ".",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut join = |pieces: &[&str]| {
            (0..random.u8(1..5)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
        };
        let patterns: Vec<String> = (0..400).map(|_| join(&pieces)).collect();
        let globs: Vec<Glob> = patterns.iter().flat_map(|pattern| Glob::new(pattern)).collect();
        let (index, mut matches) = (GlobIndex::new(globs.iter()), 0);
        for name in (0..400).map(|_| join(&["a", "b", "é", "a/b", "b/a", "*", "]", "a.b"])) {
            let candidates = index.candidates(&name);
            for (at, glob) in globs.iter().enumerate().filter(|(_, glob)| glob.matches(&name)) {
                assert!(candidates.contains(&at), "{name} lacks {:?}", glob.needs);
                matches += 1;
            }
        }
        assert!(matches > 1000);
    }

    #[test]
    fn only_the_globs_with_a_names_own_text_are_tried() {
        let globs: Vec<Glob> = (0..100).map(|n| Glob::new(&format!("**/d{n}/*.png")).unwrap()).collect();
        assert_eq!(GlobIndex::new(globs.iter()).candidates("d17/a.png"), [17]);
    }
}
