//! The list of inputs that Make and Ninja read.

use std::path::Path;

use crate::diagnostic::Diagnostic;

/// Never exists, so whatever depends on it is always out of date.
const ALWAYS: &str = "mton-always-check";

/// Folders are listed too, so that a new file is noticed. Each input also gets an empty rule, so that
/// deleting one is no error.
pub fn generate<'a>(pack: &Path, inputs: impl Iterator<Item = &'a Path>) -> Result<String, Diagnostic> {
    let mut names: Vec<String> =
        inputs.map(|input| escape(input).unwrap_or_else(|| ALWAYS.to_owned())).collect();
    names.sort();
    names.dedup();
    let mut text = target(pack)?;
    text.extend(names.iter().map(|name| format!(" \\\n  {name}")));
    text.push('\n');
    text.extend(names.iter().map(|name| format!("{name}:\n")));
    Ok(text)
}

/// Whether this is the start of what [`generate`] gives. Ninja allows no comment that could say so.
pub fn is_generated(text: &str) -> bool {
    // The last line may be cut short.
    let mut lines = text.rsplit_once('\n').map_or("", |(whole_lines, _)| whole_lines).lines();
    let has_target = lines.next().is_some_and(|line| line.ends_with(": \\"));
    has_target && !text.contains('\t') && lines.all(|line| line.starts_with("  ") || line.ends_with(':'))
}

/// Nothing can stand in for the pack's name, or Make would never rebuild it. So it is spelt as Make reads it.
/// Where Ninja reads that otherwise, it takes the pack for out of date.
pub fn target(pack: &Path) -> Result<String, Diagnostic> {
    if let Some(portable) = escape(pack) {
        return Ok(portable + ":");
    }
    let refuse = |what: String| {
        let error =
            Diagnostic::error(format!("Make cannot read this pack's path in a depfile, because of {what}"));
        error.with_help("give the pack another path, or leave out `--depfile`").in_file(pack)
    };
    let text = pack.to_str().ok_or_else(|| refuse("its encoding".to_owned()))?;
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        match c {
            '\\' if cfg!(windows) => escaped.push('/'),
            ':' if cfg!(windows) && at == 1 => escaped.push(c),
            ' ' if at + 1 == text.len() => return Err(refuse("the space at its end".to_owned())),
            ' ' | '#' | ':' | '%' => escaped.extend(['\\', c]),
            '$' => escaped.push_str("$$"),
            ')' if at + 1 == text.len() => return Err(refuse("the `)` at its end".to_owned())),
            '~' if at == 0 => return Err(refuse("the `~` at its start".to_owned())),
            _ if c.is_control() || ";=|*?\\".contains(c) => return Err(refuse(format!("its `{c}`"))),
            _ => escaped.push(c),
        }
    }
    // `&:` would start a group of targets.
    Ok(escaped + " :")
}

/// `None` for a path that the two tools would read differently, or as syntax. The packer then runs every
/// time, and finds out for itself whether there is work to do.
fn escape(path: &Path) -> Option<String> {
    // Make drops a space before a line's end, even an escaped one.
    let text = path.to_str().filter(|text| !text.ends_with(' '))?;
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        match c {
            ' ' | '#' => escaped.extend(['\\', c]),
            '$' => escaped.push_str("$$"),
            '\\' if cfg!(windows) => escaped.push('/'),
            ':' if cfg!(windows) && at == 1 => escaped.push(c),
            '~' if at > 0 => escaped.push(c),
            _ if c.is_ascii_alphanumeric() || "/._-+,@!".contains(c) || !c.is_ascii() => escaped.push(c),
            _ => return None,
        }
    }
    Some(escaped)
}

pub fn is_older_than_any<'a>(pack: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let built = modified(pack);
    inputs.any(|input| modified(input) > built)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_ends_in_a_space_is_stood_in_for() {
        let text = generate(Path::new("game.mton"), [Path::new("src/art ")].into_iter()).unwrap();
        assert_eq!(text, "game.mton: \\\n  mton-always-check\nmton-always-check:\n");
        assert!(is_generated(&text) && !is_generated("all: \\\n  game\n\tcc main.c\nclean:\n"));
    }

    #[test]
    fn names_are_escaped_or_stood_in_for() {
        let inputs = ["src/a b#$.png", "src/x;rm -rf y.png", "src/new\nline.png"].map(Path::new);
        let expected = "game.mton: \\\n  mton-always-check \\\n  src/a\\ b\\#$$.png\nmton-always-check:\nsrc/a\\ b\\#$$.png:\n";
        assert_eq!(generate(Path::new("game.mton"), inputs.into_iter()).unwrap(), expected);
    }
}
