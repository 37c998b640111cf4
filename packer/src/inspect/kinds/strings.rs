use std::fmt::Write as _;
use std::io::Write;

use pack_runtime::{Pack, Strings, Translation};
use serde_json::{Value, json};

use crate::diagnostic::{Failure, counted};
use crate::inspect::pixels::PageCache;
use crate::inspect::subject::Inspect;

impl Inspect for Strings<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!(
            "{}, {} of {}",
            self.language(),
            translated(self).count(),
            counted(self.entries().count(), "string")
        )
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({"language": self.language(), "translated": translated(self).count(), "entries": self.entries().count()})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{}", strings_json(*self))?)
    }

    fn extension(&self) -> Option<&'static str> {
        Some("po")
    }

    fn export(&self, _: &mut PageCache, out: &mut dyn Write) -> Result<(), Failure> {
        let (count, rule) = self.plural_rule();
        let header = format!(
            "Content-Type: text/plain; charset=UTF-8\nLanguage: {}\nPlural-Forms: nplurals={count}; plural={rule};\n",
            self.language()
        );
        let mut text = format!("msgid \"\"\nmsgstr {}\n", quoted(&header));
        for entry in self.entries() {
            let wanted = crate::import::placeholders::Wanted::of(entry.plural_id().unwrap_or(entry.id()));
            let differ = |form| wanted.difference(form, false).is_some();
            // Its placeholders were checked against a source that isn't here, or not at all.
            text += if entry.forms().any(differ) { "\n#, no-c-format\n" } else { "\n" };
            let fields = [
                ("msgctxt", entry.context()),
                ("msgid", Some(entry.id())),
                ("msgid_plural", entry.plural_id()),
            ];
            text.extend(
                fields.into_iter().filter_map(|(name, value)| Some(format!("{name} {}\n", quoted(value?)))),
            );
            for form in
                0..entry.plural_id().map_or(1, |_| count.min(crate::limits::MAX_PLURAL_FORMS) as usize)
            {
                let number = entry.plural_id().map(|_| format!("[{form}]")).unwrap_or_default();
                let _ =
                    writeln!(text, "msgstr{number} {}", quoted(entry.forms().nth(form).unwrap_or_default()));
            }
        }
        Ok(out.write_all(text.as_bytes())?)
    }
}

fn translated<'a>(file: &Strings<'a>) -> impl Iterator<Item = Translation<'a>> {
    file.entries().filter(|entry| entry.forms().len() > 0)
}

pub fn strings_json(file: Strings) -> Value {
    let entry = |it: Translation| json!({"id": it.id(), "context": it.context(), "plural": it.plural_id(), "text": it.forms().collect::<Value>()});
    let (count, rule) = file.plural_rule();
    json!({
        "language": file.language(), "source": file.is_source(), "plural_forms": count, "plural_rule": rule,
        "entries": translated(&file).map(entry).collect::<Value>(),
        "untranslated": file.entries().filter(|it| it.forms().len() == 0).map(entry).collect::<Value>(),
    })
}

/// With a line of the file for each of its own.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\r', "\\r").replace('\t', "\\t");
    let lines = Vec::from_iter(
        escaped.split_inclusive('\n').map(|line| format!("\"{}\"", line.replace('\n', "\\n"))),
    );
    if lines.len() == 1 {
        lines.concat()
    } else {
        ["\"\"".to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}
