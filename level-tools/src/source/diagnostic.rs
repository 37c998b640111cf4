use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};

/// One error or warning: the file, the cause and the remedy. It displays as rustc's messages do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Parts {
    is_error: bool,
    /// The system's refusal, which may pass with no change to the sources.
    is_from_system: bool,
    /// A level's par or solution that an edit has outdated, which stops a build but not `watch`.
    is_outdated_answer: bool,
    path: Option<String>,
    message: String,
    help: Option<String>,
    excerpts: Vec<Excerpt>,
    /// What another program printed.
    quoted: Vec<String>,
}

/// A place in a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// The file.
    pub path: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line and the bytes to underline in it, unless it is too long to show.
    pub text: Option<(String, std::ops::Range<usize>)>,
    /// What to say beside it.
    pub label: String,
}

impl Diagnostic {
    /// An error with this cause.
    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            is_error: true,
            is_from_system: false,
            is_outdated_answer: false,
            path: None,
            message: message.into(),
            help: None,
            excerpts: Vec::new(),
            quoted: Vec::new(),
        }))
    }

    /// A warning with this cause.
    #[doc(hidden)]
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// The same, as a warning.
    #[doc(hidden)]
    pub fn into_warning(mut self) -> Self {
        self.0.is_error = false;
        self
    }

    /// The same, as an error.
    #[doc(hidden)]
    pub fn into_error(mut self) -> Self {
        self.0.is_error = true;
        self
    }

    /// `action` completes "cannot …".
    #[doc(hidden)]
    pub fn io(action: &str, error: &std::io::Error) -> Self {
        use std::io::ErrorKind::*;
        let help = match error.kind() {
            NotFound | NotADirectory => "check the path",
            PermissionDenied | ReadOnlyFilesystem => "check the permissions of the file and of its folder",
            StorageFull | QuotaExceeded | FileTooLarge => "free some space on the disk, or write to another",
            OutOfMemory => "free some memory, or run fewer jobs with `-j`",
            _ => "check the file and its disk, then try again",
        };
        let mut diagnostic = Self::error(format!("cannot {action}: {error}")).with_help(help);
        diagnostic.0.is_from_system = true;
        diagnostic
    }

    /// Whether it was made by [`io`](Self::io), and so may pass with no change to the file.
    #[doc(hidden)]
    pub fn is_from_system(&self) -> bool {
        self.0.is_from_system
    }

    /// Marks it as being about a level's par or solution.
    #[doc(hidden)]
    pub fn about_outdated_answer(mut self) -> Self {
        self.0.is_outdated_answer = true;
        self
    }

    /// Whether it is so marked.
    #[doc(hidden)]
    pub fn is_outdated_answer(&self) -> bool {
        self.0.is_outdated_answer
    }

    /// As it is told to an author who is still editing.
    #[doc(hidden)]
    pub fn for_draft(self) -> Self {
        if self.is_outdated_answer() { self.into_warning() } else { self }
    }

    /// Gives the remedy.
    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the file, unless one is named already.
    #[doc(hidden)]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.path.get_or_insert_with(|| path.display().to_string());
        self
    }

    /// Makes an error about a file that a source links to one about that source.
    #[doc(hidden)]
    pub fn within(mut self, linked_name: &str) -> Self {
        self.0.path = None;
        self.prefixed(&format!("`{linked_name}`: "))
    }

    /// Adds a place.
    #[doc(hidden)]
    pub fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpts.push(excerpt);
        self
    }

    /// Adds what another program printed.
    #[doc(hidden)]
    pub fn quoting<'a>(mut self, lines: impl IntoIterator<Item = &'a str>) -> Self {
        self.0.quoted.extend(lines.into_iter().map(str::to_owned));
        self
    }

    /// Puts words before the cause.
    #[doc(hidden)]
    pub fn prefixed(mut self, words: &str) -> Self {
        self.0.message.insert_str(0, words);
        self
    }

    /// False for a warning, which doesn't stop a build.
    pub fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// The file that it is about.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_ref().or(self.0.excerpts.first().map(|excerpt| &excerpt.path)).map(Path::new)
    }

    /// The line and column in that file, each counted from 1, if the file is text.
    pub fn position(&self) -> Option<(usize, usize)> {
        let excerpt =
            self.0.excerpts.first().filter(|excerpt| Some(Path::new(&excerpt.path)) == self.path())?;
        Some((excerpt.line, excerpt.column))
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What another program printed.
    pub fn output(&self) -> &[String] {
        &self.0.quoted
    }

    /// The remedy.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// All of it on one line, in the form that editors read: `file:line:column: error: cause; remedy`.
    pub fn to_line(&self) -> String {
        let position = self.position().map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        let place = self.path().map(|path| format!("{}{position}: ", path.display())).unwrap_or_default();
        let severity = if self.is_error() { "error" } else { "warning" };
        let help = self.help().map(|help| format!("; {help}")).unwrap_or_default();
        let output = self.output().last().map(|line| format!("; it printed: {line}")).unwrap_or_default();
        printable(&format!("{place}{severity}: {}{output}{help}", self.message()))
    }

    /// As it displays, with a terminal's colour codes.
    pub fn to_colored_string(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let title = match &self.0.path {
            Some(path) if self.position().is_none() => format!("{path}: {}", self.0.message),
            _ => self.0.message.clone(),
        };
        let level = if self.0.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&title)));
        for excerpt in &self.0.excerpts {
            let path = printable(&excerpt.path);
            group = match &excerpt.text {
                Some((line, span)) => {
                    let label = Some(printable(&excerpt.label)).filter(|label| !label.is_empty());
                    let mark = AnnotationKind::Primary.span(span.clone()).label(label);
                    group.element(Snippet::source(line).path(path).line_start(excerpt.line).annotation(mark))
                }
                None => group.element(Origin::path(path).line(excerpt.line).char_column(excerpt.column)),
            };
        }
        if !self.0.quoted.is_empty() {
            let lines: String = self.0.quoted.iter().map(|line| format!("\n> {}", printable(line))).collect();
            group = group.element(Level::NOTE.message(format!("it printed:{lines}")));
        }
        if let Some(help) = &self.0.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

/// Keeps users' text from moving the cursor, or from passing for a line of ours.
pub fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] }).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}
