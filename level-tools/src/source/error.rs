use std::fmt;

use super::Diagnostic;

/// The result of a build.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a build failed: every error that it found, with its warnings.
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    cancelled: bool,
}

impl Error {
    /// An error of these diagnostics.
    #[doc(hidden)]
    pub fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, cancelled: false }
    }

    /// For a build that was told to stop.
    #[doc(hidden)]
    pub fn cancelled() -> Self {
        Self::cancelled_because("interrupted; the earlier pack is untouched")
    }

    /// The same, in other words.
    #[doc(hidden)]
    pub fn cancelled_because(message: &str) -> Self {
        Self { diagnostics: vec![Diagnostic::error(message)], cancelled: true }
    }

    /// Gives the diagnostics back if all are warnings.
    #[doc(hidden)]
    pub fn unless_only_warnings(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            Err(Self::new(diagnostics))
        } else {
            Ok(diagnostics)
        }
    }

    /// The errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether the build stopped because it was told to.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(vec![diagnostic])
    }
}

impl From<pack_runtime::Error> for Error {
    fn from(error: pack_runtime::Error) -> Self {
        Diagnostic::from(error).into()
    }
}

impl From<pack_runtime::Error> for Diagnostic {
    fn from(error: pack_runtime::Error) -> Self {
        let diagnostic = Self::error(error.kind().to_string());
        match error.path() {
            Some(path) => diagnostic.in_file(path),
            None => diagnostic,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same as `Display`, because this is what a build script's `?` or `unwrap` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
