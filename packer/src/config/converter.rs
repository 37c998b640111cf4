//! A rule's `run`, `output` and `uses`.

use std::path::PathBuf;
use std::sync::Arc;

use globset::GlobMatcher;

use super::place::RulePlace;
use level_tools::files::LevelSettings;
use level_tools::source::globs;
use level_tools::source::table::{Table, Value};

#[derive(Debug)]
pub struct Converter {
    pub program: String,
    pub arguments: Vec<String>,
    /// The result's extension, in lower case. `None` keeps the source's.
    pub output: Option<String>,
    /// Other files that the program reads: those in the source folder that match, and those named outright.
    pub used_globs: Vec<(String, GlobMatcher)>,
    pub used_paths: Vec<PathBuf>,
    pub place: Arc<RulePlace>,
}

/// The three keys, as they are written.
pub struct ConverterKeys<'a> {
    run: Option<Value<'a>>,
    output: Option<Value<'a>>,
    uses: Option<Value<'a>>,
}

impl<'a> ConverterKeys<'a> {
    pub fn take(table: &mut Table<'a>) -> Self {
        Self { run: table.get("run"), output: table.get("output"), uses: table.get("uses") }
    }

    /// Those of `[levels]`, which must name rules for the program to answer for.
    pub fn read_for_levels(mut table: Table<'a>, levels: &LevelSettings) -> Option<Arc<Converter>> {
        let keys = Self { run: table.get("run"), output: None, uses: table.get("uses") };
        let first = keys.run.as_ref().or(keys.uses.as_ref())?;
        if !levels.written.contains_key("rules") || levels.dialect.rules() == levels_text::NO_RULES {
            return first.fail(
                "the rules that this program answers for have no name",
                "give them one, as in `rules = \"prism\"`",
            );
        }
        let place = RulePlace { glob: String::new(), excerpt: first.report.file.excerpt(first.span(), "") };
        keys.read(&Arc::new(place)).flatten()
    }

    /// `Some(None)` undoes an earlier rule.
    pub fn read(self, place: &Arc<RulePlace>) -> Option<Option<Arc<Converter>>> {
        const EXAMPLE: &str =
            r#"write the program and each argument apart, as in `run = ["python3", "tool.py", …]`"#;
        let Some(run) = self.run.as_ref().filter(|run| !run.is_false()) else {
            if let Some(stray) = self.output.or(self.uses) {
                return stray
                    .fail(format!("`{}` goes with `run`", stray.key), "move it to the rule that has `run`");
            }
            return self.run.map(|_| None);
        };
        let words = run
            .list(EXAMPLE)?
            .iter()
            .map(|word| word.text().map(str::to_owned))
            .collect::<Option<Vec<_>>>()?;
        let Some((program, arguments)) = words.split_first().filter(|(program, _)| !program.is_empty())
        else {
            return run.fail("`run` names no program", EXAMPLE);
        };
        if program.contains("{in}") || program.contains("{out}") {
            return run.fail("`run` must start with a program's name alone", EXAMPLE);
        }
        let (mut used_globs, mut used_paths) = (Vec::new(), Vec::new());
        for used in self
            .uses
            .and_then(|it| it.list(r#"write it like `uses = ["shaders/*.glsl"]`"#))
            .unwrap_or_default()
        {
            match used.text()? {
                glob if glob.contains(['*', '?', '[', '{']) => {
                    used_globs.push((glob.to_owned(), globs::read(&used)?.compile_matcher()))
                }
                path => used_paths.push(path.into()),
            }
        }
        let (program, arguments, output) =
            (program.clone(), arguments.to_vec(), self.output.and_then(|it| extension(&it)));
        Some(Some(Arc::new(Converter {
            program,
            arguments,
            output,
            used_globs,
            used_paths,
            place: Arc::clone(place),
        })))
    }
}

fn extension(value: &Value) -> Option<String> {
    let extension = value.text()?.trim_start_matches('.');
    if extension.is_empty() || !extension.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-') {
        return value.wants("an extension", "write it like `output = \"png\"`");
    }
    Some(extension.to_ascii_lowercase())
}
