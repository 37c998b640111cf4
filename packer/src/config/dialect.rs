//! The `[levels]` table.

use levels_text::{Dialect, Rules};
use toml::Spanned;

use super::schema::{Levels, NativeRules};
use crate::Diagnostic;
use crate::text::{TextFile, without_place};

pub fn build(table: &Levels, file: &TextFile, diagnostics: &mut Vec<Diagnostic>) -> Dialect {
    let mut dialect = Dialect::new(match table.rules {
        NativeRules::Slide => Rules::Slide,
        NativeRules::None => Rules::None,
    });
    let errors_before = diagnostics.len();
    for (kind, actor) in &table.actors {
        if let Err(error) = dialect.declare_actor(kind.get_ref(), actor.code) {
            diagnostics.push(locate(&error, kind, file));
            continue;
        }
        for field in &actor.fields {
            let error = dialect.declare_field(kind.get_ref(), field.get_ref()).err();
            diagnostics.extend(error.map(|error| locate(&error, field, file)));
        }
    }
    // The legend would only echo mistakes in the kinds that it uses.
    if diagnostics.len() == errors_before {
        for (character, meaning) in &table.legend {
            let error = dialect.define(character.get_ref(), meaning.get_ref()).err();
            diagnostics.extend(
                error.map(|it| locate(&it, if it.labels.is_empty() { character } else { meaning }, file)),
            );
        }
    }
    dialect
}

/// Points inside the string where it is written with no escapes, and otherwise at all of it.
fn locate(error: &levels_text::Diagnostic, string: &Spanned<String>, file: &TextFile) -> Diagnostic {
    let (whole, inside) = (string.span(), string.span().start + 1);
    let is_verbatim = file.text.get(inside..whole.end.saturating_sub(1)) == Some(string.get_ref());
    match error.labels.first().filter(|_| is_verbatim) {
        Some(label) => {
            file.point(without_place(error), inside + label.span.start..inside + label.span.end, &label.text)
        }
        None => file.point(without_place(error), whole, ""),
    }
}
