use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use mton_packer::{Build, Summary};
use pack_runtime::Pack;

use crate::{Ran, binary, repository};

/// A temporary folder, with sources in `src` and the pack in `game.mton`.
pub struct Project(tempfile::TempDir);

impl Default for Project {
    fn default() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.path("src")).unwrap();
        project
    }
}

impl Project {
    /// A project with one source.
    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::default().and(name, bytes)
    }

    /// A project with a copy of a folder of the repository.
    pub fn copy_of(folder: &str) -> Self {
        fn copy(project: &Project, from: &Path, prefix: &str) {
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
                match entry.path() {
                    path if path.is_dir() => copy(project, &path, &format!("{name}/")),
                    path => project.put(&name, fs::read(path).unwrap()),
                }
            }
        }
        let project = Self::default();
        copy(&project, &repository(folder), "");
        project
    }

    /// Replaces the first of a text in a source.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.source(name)).unwrap();
        assert!(text.contains(from), "no {from:?} in {name}");
        self.put(name, text.replacen(from, to, 1));
    }

    pub fn and(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.put(name, bytes);
        self
    }

    /// Writes a source.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.source(name).parent().unwrap()).unwrap();
        fs::write(self.source(name), bytes).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.source(name)).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn source(&self, name: &str) -> PathBuf {
        self.path("src").join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names at the top of the folder, sorted.
    pub fn listing(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The `packer` program, in this folder, with arguments split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary("packer"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn packer(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// As `packer`, after a shell command that sets a limit.
    #[cfg(unix)]
    pub fn packer_after(&self, limit: &str, arguments: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limit}; exec \"$0\" {arguments}")]).arg(binary("packer"));
        Ran::of(shell.current_dir(self.0.path()))
    }

    /// Builds with the program.
    pub fn build(&self) -> Ran {
        self.packer("build src -o game.mton")
    }

    /// Writes `report.html`, and gives the data that its script shows.
    #[track_caller]
    pub fn report(&self, arguments: &str) -> serde_json::Value {
        self.packer(&format!("report {arguments} -o report.html")).ok();
        let page = String::from_utf8(self.read("report.html")).unwrap();
        let (_, data) = page.split_once(r#"<script id="report" type="application/json">"#).unwrap();
        serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
    }

    /// Builds with the library.
    #[track_caller]
    pub fn summary(&self) -> Summary {
        Build::new(self.path("src")).write(self.path("game.mton")).unwrap()
    }

    /// Builds with the library, and reads and verifies the result.
    #[track_caller]
    pub fn pack(&self) -> Pack {
        self.summary();
        let pack = Pack::read(self.path("game.mton")).unwrap();
        pack.verify().unwrap();
        pack
    }

    /// The bytes of a build that owes nothing to earlier ones.
    #[track_caller]
    pub fn clean_bytes(&self) -> Vec<u8> {
        let elsewhere = Self::default();
        Build::new(self.path("src")).write(elsewhere.path("clean.mton")).unwrap();
        elsewhere.read("clean.mton")
    }
}
