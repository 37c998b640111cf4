//! One running copy of the rules' program, held to the limits.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use level_tools::protocol::Connection;
use level_tools::{Limits, Problem};

use crate::import::convert::{SCRIPT_HELP, stop};
use crate::limits::MAX_REPLY;

/// Beyond a search's own limits, for the program to start, to tidy up and to be itself.
const EXTRA_TIME: Duration = Duration::from_secs(2);
const EXTRA_MEMORY: u64 = 256 << 20;
const LOOK_AROUND: Duration = Duration::from_millis(20);
const BETWEEN_MEASURES: Duration = Duration::from_millis(50);
/// At each end.
const MOST_PRINTED: usize = 2048;

/// Each stream has a thread, so that a program that neither reads nor writes blocks nothing of ours.
pub struct Process {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<Vec<u8>>,
    printed: Receiver<Vec<u8>>,
    cancel: Arc<AtomicBool>,
    measured: Instant,
}

impl Process {
    pub fn start(
        path: &Path,
        arguments: &[String],
        folder: &Path,
        cancel: Arc<AtomicBool>,
    ) -> Result<Self, Problem> {
        let mut command = Command::new(path);
        command.args(arguments).current_dir(folder);
        // In a group of its own, all that it starts can be stopped.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self::spawn(&mut command, cancel)
            .map_err(|error| Problem::in_rules(format!("could not be started: {error}"), SCRIPT_HELP))
    }

    fn spawn(command: &mut Command, cancel: Arc<AtomicBool>) -> io::Result<Self> {
        let (requests, to_write) = channel::<String>();
        let (on_reply, replies) = sync_channel(1);
        let (on_end, printed) = channel();
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let mut process = Self { child, requests, replies, printed, cancel, measured: Instant::now() };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let ((mut input, output), errors) =
            stdin.take().zip(stdout.take()).zip(stderr.take()).expect("all are piped");
        let write = move |line: String| input.write_all((line + "\n").as_bytes());
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(write))?;
        thread::Builder::new().spawn(move || lines(output).try_for_each(|line| on_reply.send(line)))?;
        thread::Builder::new().spawn(move || on_end.send(start_and_end(errors)))?;
        Ok(process)
    }

    fn ended(&mut self) -> Problem {
        // Its output closes a moment before its status is known.
        let closed = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && closed.elapsed() < Duration::from_millis(500) {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.child.try_wait().ok().flatten();
        let how = status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"));
        let help = "check the arguments in `run`, or mend the program; it must answer each request until its input closes";
        Problem::in_rules(format!("{how} before it answered"), help)
    }

    fn check_memory(&mut self, limits: Limits) -> Result<(), Problem> {
        if self.measured.elapsed() < BETWEEN_MEASURES {
            return Ok(());
        }
        self.measured = Instant::now();
        let most = (limits.memory() as u64).saturating_add(EXTRA_MEMORY.max(limits.memory() as u64 / 2));
        if memory_of(&self.child) > most {
            let help =
                "look for a leak or a loop in it; `packer solve` can be given a higher `--memory-limit`";
            return Err(Problem::in_rules(format!("took more than {} of memory", ByteSize(most)), help));
        }
        Ok(())
    }
}

impl Connection for Process {
    fn send(&mut self, line: String) {
        // If it has ended, waiting for its reply says so.
        let _ = self.requests.send(line);
    }

    fn receive(&mut self, limits: Limits, cancel: &AtomicBool) -> Result<String, Problem> {
        let (started, patience) = (Instant::now(), limits.time().saturating_add(EXTRA_TIME));
        while started.elapsed() < patience {
            if cancel.load(Relaxed) || self.cancel.load(Relaxed) {
                return Err(Problem::in_rules("was stopped", "try again"));
            }
            self.check_memory(limits)?;
            match self.replies.recv_timeout(LOOK_AROUND) {
                Ok(line) if line.len() as u64 > MAX_REPLY => {
                    let message = format!("printed a line of more than {}", ByteSize(MAX_REPLY));
                    return Err(Problem::in_rules(
                        message,
                        "end each reply with a newline, and keep states short",
                    ));
                }
                Ok(line) if line.trim_ascii().is_empty() => {}
                Ok(line) => return Ok(encoding_rs::UTF_8.decode_with_bom_removal(&line).0.into_owned()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
            }
        }
        let help = "check that it ends each reply with a newline and flushes it, and that no loop in it runs for ever";
        Err(Problem::in_rules(
            format!("gave no answer within the time limit of {:.1} s", patience.as_secs_f32()),
            help,
        ))
    }

    fn close(mut self: Box<Self>) -> Vec<String> {
        let _ = stop(&mut self.child);
        let printed = self.printed.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        let text = String::from_utf8_lossy(&printed).replace('\t', "    ");
        text.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = stop(&mut self.child);
    }
}

/// A line that is too long comes in parts, the first of which is over the limit.
fn lines(output: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::with_capacity(1 << 16, output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        output.by_ref().take(MAX_REPLY + 1).read_until(b'\n', &mut line).ok()?;
        (!line.is_empty()).then_some(line)
    })
}

/// A sanitizer says the most at its start, and Python at its end.
fn start_and_end(mut stream: impl Read) -> Vec<u8> {
    let (mut start, mut end, mut piece) = (Vec::new(), VecDeque::new(), [0; MOST_PRINTED]);
    let _ = stream.by_ref().take(MOST_PRINTED as u64).read_to_end(&mut start);
    let mut is_cut = false;
    while let Ok(count @ 1..) = stream.read(&mut piece) {
        end.extend(&piece[..count]);
        is_cut |= end.drain(..end.len().saturating_sub(MOST_PRINTED)).len() > 0;
    }
    let gap = if is_cut { "…\n…" } else { "" };
    [start, gap.into(), end.into()].concat()
}

/// Resident, in bytes, with all that it has started: it may be only a launcher.
#[cfg(feature = "converters")]
fn memory_of(child: &Child) -> u64 {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
    let (Ok(mut system), id) = (System::new(), Pid::from_u32(child.id())) else { return 0 };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing().with_memory().without_tasks(),
    );
    let all = system.processes();
    // Ids are used again, so parents may form a ring.
    let line_of = |process: Pid| std::iter::successors(Some(process), |it| all.get(it)?.parent()).take(64);
    all.iter().filter(|&(&own, _)| line_of(own).any(|it| it == id)).map(|(_, process)| process.memory()).sum()
}

/// No program is ever found without the feature.
#[cfg(not(feature = "converters"))]
fn memory_of(_: &Child) -> u64 {
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_its_start_and_its_end() {
        let kept = |middle| {
            String::from_utf8(start_and_end(format!("first{}last", "-".repeat(middle)).as_bytes())).unwrap()
        };
        assert_eq!(kept(MOST_PRINTED), format!("first{}last", "-".repeat(MOST_PRINTED)));
        let long = kept(100_000);
        assert!(
            long.starts_with("first")
                && long.ends_with("last")
                && long.contains('…')
                && long.len() < 3 * MOST_PRINTED
        );
    }
}
