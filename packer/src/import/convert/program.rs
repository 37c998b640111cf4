//! Starts a program with no shell, and waits for it or stops it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::workers::Workers;

pub const IN: &str = "{in}";
pub const OUT: &str = "{out}";

pub const SCRIPT_HELP: &str =
    "if it is a script, check the program on its `#!` line, and that its lines end as Unix's do";

pub struct Launch<'a> {
    pub program: &'a Path,
    pub arguments: &'a [String],
    pub folder: &'a Path,
    /// Relative to `folder`.
    pub input: &'a Path,
    pub output: &'a Path,
    /// Takes what it prints. A file and not a pipe, which a child that it leaves running would hold open.
    pub log: &'a Path,
}

pub enum Ending {
    Exited(ExitStatus),
    /// The build was interrupted, or the program's inputs changed.
    Stopped,
    WantedTerminal,
}

impl Launch<'_> {
    /// `is_outdated` is asked a few times a second, so that a program that hangs can be mended under `watch`.
    pub fn run(&self, workers: &Workers, is_outdated: &dyn Fn() -> bool) -> io::Result<Ending> {
        let log = File::options().append(true).create(true).open(self.log)?;
        let mut command = Command::new(self.program);
        command.current_dir(self.folder).args(self.arguments.iter().map(|argument| self.fill(argument)));
        command.stdin(if self.names(IN) {
            Stdio::null()
        } else {
            File::open(self.folder.join(self.input))?.into()
        });
        command
            .stdout(if self.names(OUT) { log.try_clone()? } else { File::create(self.output)? })
            .stderr(log);
        // In a group of its own, all that it starts can be stopped. But Ctrl-C then reaches it only through us.
        #[cfg(unix)]
        if workers.can_be_cancelled() {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        if workers.should_stop_programs() {
            return Ok(Ending::Stopped);
        }
        let (mut child, mut pause, mut looked) =
            (command.spawn()?, Duration::from_micros(200), Instant::now());
        while !workers.should_stop_programs() {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            }
            if looked.elapsed() > Duration::from_millis(250) {
                if is_outdated() {
                    break;
                } else if wants_terminal(&child) {
                    return stop(&mut child).map(|()| Ending::WantedTerminal);
                }
                looked = Instant::now();
            }
            std::thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(5));
        }
        stop(&mut child).map(|()| Ending::Stopped)
    }

    /// A program that is given a file's name and no place for its result, and prints nothing, was misunderstood.
    pub fn has_result(&self) -> bool {
        let may_be_empty = self.names(OUT) || !self.names(IN);
        self.output.metadata().is_ok_and(|result| result.is_file() && (may_be_empty || result.len() > 0))
    }

    fn names(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(word))
    }

    /// The end of what it printed, without colours or the names of passing files.
    pub fn printed(&self) -> io::Result<String> {
        const MOST_BYTES: u64 = 4096;
        // A program that prints its result may have printed its complaint there instead.
        let is_silent = !self.names(OUT) && self.log.metadata()?.len() == 0;
        let (mut log, mut tail) = (File::open(if is_silent { self.output } else { self.log })?, Vec::new());
        let skipped = log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(MOST_BYTES)))?;
        log.take(MOST_BYTES).read_to_end(&mut tail)?;
        let text = String::from_utf8_lossy(&tail);
        #[cfg(feature = "converters")]
        let text = anstream::adapter::strip_str(&text).to_string();
        let text = text.replace(&*self.output.to_string_lossy(), OUT).replace('\t', "    ");
        Ok(if skipped > 0 { format!("…{text}") } else { text })
    }

    /// In one pass, so that a file's name is never searched for the other word.
    fn fill(&self, argument: &str) -> OsString {
        let mut filled = OsString::new();
        for (at, part) in argument.split(IN).enumerate() {
            if at > 0 {
                // With `./` in front, no name can pass for an option.
                filled.push(Path::new(".").join(self.input));
            }
            for (at, text) in part.split(OUT).enumerate() {
                if at > 0 {
                    filled.push(self.output);
                }
                filled.push(text);
            }
        }
        filled
    }
}

/// The system suspends a program that reads the terminal from outside the foreground group.
#[cfg(unix)]
fn wants_terminal(child: &Child) -> bool {
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = waitid(WaitId::Pid(Pid::from_child(child)), options).ok().flatten();
    status
        .and_then(|it| it.stopping_signal())
        .is_some_and(|signal| [Signal::TTIN, Signal::TTOU].map(Signal::as_raw).contains(&signal))
}

#[cfg(not(unix))]
fn wants_terminal(_: &Child) -> bool {
    false
}

/// With all that it has started.
pub fn stop(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    child.kill()?;
    child.wait().map(drop)
}
