use std::fmt;

/// A range of bytes in the text that was parsed.
pub type Span = std::ops::Range<usize>;

/// Whether a [`Diagnostic`] stops a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The text can't be used.
    Error,
    /// The text can be used, but may not mean what its author thinks.
    Warning,
}

/// A mistake, where it is, and what to do about it.
///
/// ```
/// let text = "titel: Intro\n1.G\n";
/// let parsed = levels_text::native::parse(text, "intro", &levels_text::Dialect::new("none"));
/// let mistake = &parsed.diagnostics[0];
/// assert_eq!(mistake.to_string(), "unknown key `titel`; did you mean `title`?");
/// assert_eq!(&text[mistake.labels[0].span.clone()], "titel");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The places concerned, the main one first. Empty if there is no text to point at.
    pub labels: Vec<Label>,
    /// The likely remedy.
    pub help: Option<String>,
}

/// A place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What to say beside it. May be empty.
    pub text: String,
}

impl Diagnostic {
    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), labels: Vec::new(), help: None }
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Points at a place.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        self.label(span, "")
    }

    /// Points at a place and says something beside it.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Gives the remedy.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests the choice nearest to a misspelt word or, if none is near, lists them.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 16;
        const MOST_COMPARED: usize = 1000;
        const LONGEST_COMPARED: usize = 64;
        let folded = |text: &str| text.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
        let choices: Vec<&str> = choices.into_iter().take(MOST_COMPARED).collect();
        let word = folded(word);
        let nearest =
            choices.iter().map(|choice| (strsim::osa_distance(&word, &folded(choice)), choice)).min();
        match nearest {
            Some((distance, choice)) if distance <= word.chars().count().div_ceil(3) => {
                self.help(format!("did you mean `{choice}`?"))
            }
            Some(_) if choices.len() <= MOST_LISTED => {
                self.help(format!("the choices are `{}`", choices.join("`, `")))
            }
            _ => self,
        }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Diagnostic {}
