//! The `[profile.NAME]` tables, whose rules come after the others in a build that names one.

use super::rule::Rule;
use crate::diagnostic::Diagnostic;
use level_tools::source::table::{Table, Value};

/// These decide which assets a file gives and what they are called.
const KEYS_THAT_NAME: [&str; 7] =
    ["drop_extension", "grid", "margin", "spacing", "animations", "run", "output"];

#[derive(Default)]
pub struct Profiles(Vec<(String, Vec<Rule>)>);

impl Profiles {
    pub fn read(tables: Table) -> Self {
        let profile = |entry: &Value| {
            let mut table = entry.table()?;
            let help = format!("each rule starts with `[[profile.{}.rule]]`, in double brackets", entry.key);
            let rules = table.get("rule").and_then(|it| it.list(&help)).unwrap_or_default();
            table.finish();
            Some((entry.key.to_owned(), rules.iter().filter_map(read_rule).collect()))
        };
        Self(tables.entries().iter().filter_map(profile).collect())
    }

    /// Every profile's.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().flat_map(|(_, rules)| rules)
    }

    pub fn into_rules_of(mut self, name: &str) -> Result<Vec<Rule>, Diagnostic> {
        if let Some(at) = self.0.iter().position(|(known, _)| known == name) {
            return Ok(self.0.swap_remove(at).1);
        }
        let known: Vec<String> = self.0.iter().map(|(name, _)| format!("`{name}`")).collect();
        let help = match known.is_empty() {
            true => format!("add rules for it, each under `[[profile.{name}.rule]]`"),
            false => format!("its profiles are {}", known.join(", ")),
        };
        let help = format!(
            "{help}; a patch takes its base's profile unless it is given `--profile` or `--no-profile`"
        );
        Err(Diagnostic::error(format!("there is no profile called `{name}`")).with_help(help))
    }
}

fn read_rule(value: &Value) -> Option<Rule> {
    let mut table = value.table()?;
    for written in KEYS_THAT_NAME.into_iter().filter_map(|key| table.get(key)) {
        written.fail::<()>(
            format!(
                "a profile's rule cannot set `{}`, because assets have the same names in every profile",
                written.key
            ),
            "move it to a plain `[[rule]]`",
        );
    }
    Rule::read(value)
}
