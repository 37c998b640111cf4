//! The places in a string where a game puts values: printf's `%d` and `%(name)s`, and `{}`, `{0}` and `{name}`.

use std::collections::BTreeMap;
use std::ops::Range;

pub struct Placeholder {
    pub span: Range<usize>,
    /// Its name, or its number from 1.
    argument: String,
    kind: &'static str,
}

type Uses<'a> = BTreeMap<(String, &'static str), &'a str>;

/// What a source's text takes, by each of the two ways to read it.
pub struct Wanted<'a> {
    source: &'a str,
    uses: [Uses<'a>; 2],
}

fn uses(text: &str) -> [Uses<'_>; 2] {
    let read = |after_digits| {
        find(text, after_digits).into_iter().map(|it| ((it.argument, it.kind), &text[it.span]))
    };
    [false, true].map(|after_digits| read(after_digits).collect())
}

impl<'a> Wanted<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, uses: uses(source) }
    }

    /// Says how, if a translation takes other values.
    pub fn difference(&self, text: &str, may_omit: bool) -> Option<String> {
        let ([wanted, all_wanted], [given, all_given]) = (&self.uses, &uses(text));
        let agree = |wanted: &Uses, given: &Uses| {
            (may_omit || given.len() == wanted.len()) && given.keys().all(|key| wanted.contains_key(key))
        };
        if agree(wanted, given) || agree(wanted, all_given) || agree(all_wanted, all_given) {
            return None;
        }
        let list =
            |uses: &Uses| match Vec::from_iter(uses.values().take(10).map(|it| format!("`{}`", short(it)))) {
                spellings if spellings.is_empty() => "none".to_owned(),
                spellings => spellings.join(" "),
            };
        Some(format!("`{}` has {}, and this has {}", short(self.source), list(wanted), list(given)))
    }
}

/// Whether an id is a name such as `HUD_COINS` or `menu.start`, which says nothing of its text.
pub fn is_name(id: &str) -> bool {
    let is_shouted = !id.contains(|letter: char| letter.is_lowercase());
    id.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-/:".contains(letter))
        && (is_shouted || id.trim_end_matches(['.', ':']).contains(['_', '.', '/', ':']))
}

/// The start of a text, for a message.
pub fn short(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A `%` after a digit may rather be a percentage, as in the German `100%ig`.
pub fn find(text: &str, after_digits: bool) -> Vec<Placeholder> {
    let (mut found, mut at, mut counts) = (Vec::new(), 0, [0; 2]);
    while let Some(start) = text[at..].find(['%', '{']).map(|start| at + start) {
        let rest = &text[start..];
        let follows_digit =
            rest.starts_with('%') && text[at..start].ends_with(|letter: char| letter.is_ascii_digit());
        let read = match rest.as_bytes() {
            [b'%', b'%', ..] | [b'{', b'{', ..] => Err(2),
            _ if follows_digit && !after_digits => Err(1),
            [b'%', ..] => printf(rest, &mut counts[0]).ok_or(1),
            _ => braces(rest, &mut counts[1]).ok_or(1),
        };
        at = match read {
            Ok((length, argument, kind)) => {
                found.push(Placeholder { span: start..start + length, argument, kind });
                start + length
            }
            Err(skipped) => start + skipped,
        };
    }
    found
}

/// Its length, its argument and its kind. A space is not taken for a flag, since `50% done` is far more common.
fn printf(text: &str, count: &mut usize) -> Option<(usize, String, &'static str)> {
    let named =
        text[1..].strip_prefix('(').map(word).and_then(|(name, rest)| Some((name, rest.strip_prefix(')')?)));
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let numbered = text[1 + digits..].strip_prefix('$').map(|rest| (&text[1..=digits], rest));
    let (argument, rest) = named.or(numbered).unwrap_or(("", &text[1..]));
    let after_width = rest
        .trim_start_matches(['-', '+', '#'])
        .trim_start_matches(|it: char| it.is_ascii_digit() || it == '*');
    let after_width = after_width
        .strip_prefix('.')
        .map_or(after_width, |rest| rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == '*'));
    let conversion = after_width.trim_start_matches(['h', 'l', 'L', 'z']);
    let kind = match conversion.chars().next()? {
        'd' | 'i' | 'u' | 'x' | 'X' | 'o' => "integer",
        'f' | 'F' | 'e' | 'E' | 'g' | 'G' => "fraction",
        's' => "text",
        'c' => "letter",
        'p' => "pointer",
        'n' => "count",
        _ => return None,
    };
    // Each star takes an argument of its own.
    let stars = rest[..rest.len() - conversion.len()].matches('*').count();
    Some((text.len() - conversion.len() + 1, or_next(argument, count, 1 + stars), kind))
}

fn braces(text: &str, count: &mut usize) -> Option<(usize, String, &'static str)> {
    const LONGEST_STYLE: usize = 32;
    let (name, rest) = word(&text[1..]);
    let end = rest
        .bytes()
        .take(LONGEST_STYLE)
        .position(|byte| byte == b'}')
        .filter(|_| rest.starts_with(['}', ':', '!']))?;
    let name = name.parse::<u16>().map_or(name.to_owned(), |number| (u32::from(number) + 1).to_string());
    Some((text.len() - rest.len() + end + 1, or_next(&name, count, 1), "any"))
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| !it.is_alphanumeric() && !"_.$".contains(it)).unwrap_or(text.len()))
}

fn or_next(argument: &str, count: &mut usize, step: usize) -> String {
    if argument.is_empty() {
        *count += step;
        count.to_string()
    } else {
        argument.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(source: &str, text: &str, may_omit: bool) -> bool {
        Wanted::of(source).difference(text, may_omit).is_none()
    }

    #[test]
    fn kinds_count_and_spellings_do_not() {
        let agreeing = [
            ("%d", "%-3d"),
            ("%s has %d", "%2$lu: %1$s"),
            ("%.1f%%", "%g %%"),
            ("{} of {}", "{1} / {0:>3}"),
            ("{name}", "{name} und {name}"),
            ("%(n)d of %(all)d", "%(all)i: %(n)i"),
            ("50% done", "100%ig"),
            ("%d", "第1%d"),
            ("{{a}}", "{{b}}"),
        ];
        for (source, text) in agreeing {
            assert!(agree(source, text, false), "{text}");
        }
        let differing = [
            ("%d", "%s"),
            ("%s %d", "%d %s"),
            ("%d", ""),
            ("Hi", "%s"),
            ("{name}", "{nom}"),
            ("%d", "{}"),
            ("%d", "%*d"),
            ("%d", "%d%n"),
        ];
        for (source, text) in differing {
            assert!(!agree(source, text, false), "{text}");
        }
        assert!(agree("%d coins", "a coin", true) && !agree("%d coins", "%s", true));
    }
}
