//! Finding and running the workspace's programs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The path of `packer` or `puzzle`, built if need be. Where Cargo can't run, as under Wine, `MTON_PROGRAMS` names
/// their folder.
pub fn binary(name: &str) -> PathBuf {
    match std::env::var_os("MTON_PROGRAMS") {
        Some(folder) => Path::new(&folder).join(name).with_extension(std::env::consts::EXE_EXTENSION),
        None => artifacts()[name].clone(),
    }
}

/// Compiles a program that uses `pack-runtime`, to the same path without `.rs`.
pub fn compile_with_runtime(main: &Path) -> Ran {
    let runtime = &artifacts()["pack_runtime"];
    let folder = runtime.parent().unwrap();
    let mut rustc = Command::new("rustc");
    rustc.arg(main).args(["--edition", "2024", "-D", "warnings", "--out-dir"]).arg(main.parent().unwrap());
    rustc.arg(format!("--extern=pack_runtime={}", runtime.display()));
    Ran::of(rustc.arg("-L").arg(folder).arg("-L").arg(folder.join("deps")))
}

/// The workspace's programs, and the runtime's library.
fn artifacts() -> &'static HashMap<String, PathBuf> {
    static BUILT: OnceLock<HashMap<String, PathBuf>> = OnceLock::new();
    BUILT.get_or_init(|| {
        // The same selection as `cargo test --workspace`, so features unify alike and nothing is compiled twice.
        let cargo =
            escargot::CargoBuild::new().manifest_path(crate::repository("Cargo.toml")).current_release();
        let mut built = HashMap::new();
        for message in cargo.args(["--workspace", "--bins", "--tests"]).exec().unwrap() {
            if let escargot::format::Message::CompilerArtifact(artifact) = message.unwrap().decode().unwrap()
                && !artifact.profile.test
                // A build script has a runtime of its own, with fewer features.
                && (artifact.target.name != "pack_runtime" || artifact.features.iter().any(|it| it == "save"))
            {
                let is_library = |path: &&Cow<Path>| path.extension().is_some_and(|it| it == "rlib");
                let file = artifact.executable.as_ref().or(artifact.filenames.iter().find(is_library));
                built.extend(file.map(|path| (artifact.target.name.to_string(), path.to_path_buf())));
            }
        }
        built
    })
}

/// A program that has ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).replace('\\', "/");
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Asserts exit status 1, and that standard error holds each of these.
    #[track_caller]
    pub fn fails(self, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(1), "expected {words:?}, got: {}", self.stderr);
        self.says(words)
    }

    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        crate::assert_mentions(&self.stderr, words);
        self
    }

    /// As `says`, of standard output.
    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Self {
        crate::assert_mentions(self.text(), words);
        self
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}

/// A program in the background, which is killed if the test ends first.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Sends a signal such as `INT`, and returns the exit status.
    #[cfg(unix)]
    pub fn end_with(&mut self, signal: &str) -> Option<i32> {
        Ran::of(Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.0.id())])).ok();
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The deadline only keeps a failure from hanging; no test depends on speed.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
