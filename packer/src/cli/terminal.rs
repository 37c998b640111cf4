//! Results to standard output; progress, warnings and errors to standard error.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::diagnostic::Diagnostic;

/// False if the text could not be written. A closed pipe only means that the reader has seen enough.
pub fn print(text: &str) -> bool {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write to standard output: {error}");
            false
        }
        _ => true,
    }
}

/// Colours are taken out again unless this is a terminal that wants them.
pub fn show(diagnostics: &[Diagnostic]) {
    let mut text: String =
        diagnostics.iter().map(|diagnostic| diagnostic.to_colored_string() + "\n\n").collect();
    if let errors @ 2.. = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() {
        text += &format!("{errors} errors\n");
    }
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn say_waiting(output: &Path) {
    let _ = writeln!(io::stderr(), "waiting for another build of {} to finish", output.display());
}

/// A bar that appears only on a terminal, and only once the work has proved long.
#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(is_quiet: bool) -> Self {
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let style = ProgressStyle::with_template("{msg:8} [{bar:40}] {percent:>3}%  {elapsed}");
        Self(bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ")))
    }

    pub fn listener(&self) -> impl Fn(&'static str, u64, u64) + Send + Sync + use<> {
        let bar = self.0.clone();
        move |stage, done, total| {
            if bar.elapsed() > Duration::from_millis(250) {
                bar.set_length(total);
                bar.set_position(done);
                bar.set_message(stage);
            }
        }
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
