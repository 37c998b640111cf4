//! The payload of one language's strings from one file.

use super::{Span, U32};

/// Joins a context to the id that follows it, as in gettext.
pub const CONTEXT_END: char = '\u{4}';

/// The most steps in a plural rule.
pub const MAX_PLURAL_STEPS: usize = 256;

/// The most values that a plural rule may hold at once.
pub const MAX_PLURAL_DEPTH: usize = 32;

/// A bit of [`StringsInfo::flags`]: these are the texts that the others were translated from.
pub const IS_SOURCE: u8 = 1;

on_disk! {
    /// Follows the entry in the record, so that finding a language touches no other's payload.
    pub struct StringsInfo {
        /// Such as `pt-BR`, and then zeros.
        pub language: [u8; 23],
        pub flags: u8,
    }

    /// The start of the payload.
    pub struct StringsHeader {
        /// Lets later versions append fields.
        pub header_size: U32,
        pub info: StringsInfo,
        /// In the file's order.
        pub entries: Span,
        /// A [name index](super::name_index) of the entries' ids, without their contexts.
        pub index: Span,
        pub form_count: U32,
        /// The plural rule's steps, in postfix order.
        pub plural: Span,
        /// That rule as it was written.
        pub plural_text: Span,
    }

    /// One string.
    pub struct StringRecord {
        /// Its id, after any context and [`CONTEXT_END`].
        pub key: Span,
        /// The source's plural, or nothing.
        pub plural: Span,
        /// A list of texts, which is empty if it is not translated.
        pub forms: Span,
    }

    /// One step of a plural rule.
    pub struct PluralStep {
        /// `n`, `#` for `number`, `!`, `?`, or a binary operator: `+ - * / % < > & |`, `=` for `==`, `~` for `!=`, `[` for
        /// `<=` and `]` for `>=`.
        pub operation: u8,
        pub number: U32,
    }
}

impl StringsInfo {
    /// The language's tag.
    pub fn language(&self) -> &str {
        str::from_utf8(&self.language).unwrap_or_default().trim_end_matches('\0')
    }
}

/// The form that a rule gives this count. `None` if the rule is malformed. A division by zero gives 0.
pub fn plural_form(steps: &[PluralStep], count: u64) -> Option<u64> {
    let (mut stack, mut depth) = ([0; MAX_PLURAL_DEPTH], 0_usize);
    for step in steps.iter().take(MAX_PLURAL_STEPS) {
        let mut pop = || {
            depth = depth.checked_sub(1)?;
            Some(stack[depth])
        };
        let value = match step.operation {
            b'n' => count,
            b'#' => step.number.get().into(),
            b'!' => (pop()? == 0).into(),
            b'?' => {
                let (otherwise, then) = (pop()?, pop()?);
                if pop()? != 0 { then } else { otherwise }
            }
            operation => {
                let right = pop()?;
                apply(operation, pop()?, right)?
            }
        };
        *stack.get_mut(depth)? = value;
        depth += 1;
    }
    (depth == 1).then_some(stack[0])
}

fn apply(operation: u8, left: u64, right: u64) -> Option<u64> {
    Some(match operation {
        b'+' => left.wrapping_add(right),
        b'-' => left.wrapping_sub(right),
        b'*' => left.wrapping_mul(right),
        b'/' => left.checked_div(right).unwrap_or(0),
        b'%' => left.checked_rem(right).unwrap_or(0),
        b'<' => (left < right).into(),
        b'>' => (left > right).into(),
        b'[' => (left <= right).into(),
        b']' => (left >= right).into(),
        b'=' => (left == right).into(),
        b'~' => (left != right).into(),
        b'&' => (left != 0 && right != 0).into(),
        b'|' => (left != 0 || right != 0).into(),
        _ => return None,
    })
}

/// A key's context, if it has one, and its id.
pub fn split_key(key: &str) -> (Option<&str>, &str) {
    key.split_once(CONTEXT_END).map_or((None, key), |(context, id)| (Some(context), id))
}

/// Whether a reader of `wanted` is served by `language`, as one of `pt_BR.UTF-8` is by `pt-BR` and by `pt`.
pub fn serves(language: &str, wanted: &str) -> bool {
    let fold = |byte: u8| if b"_@".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
    let mut wanted = wanted.bytes().map(fold);
    language.bytes().all(|byte| wanted.next() == Some(fold(byte)))
        && matches!(wanted.next(), None | Some(b'-' | b'.'))
}
