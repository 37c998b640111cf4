//! The programs, corpora and scratch folders that the benchmarks use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use pack_runtime::Pack;
use walkdir::WalkDir;

use crate::measure::{output, time};

pub const RELEASE: &str = "38defb7";
pub const CORPORA: [&str; 3] = ["frozen-bubble", "fillets-ng", "supertux"];

pub struct Workshop {
    folder: PathBuf,
    packer: PathBuf,
}

impl Workshop {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let packer = escargot::CargoBuild::new().package("mton-packer").bin("packer").release().run()?;
        Ok(Self { folder: folder.canonicalize()?, packer: packer.path().to_owned() })
    }

    /// The packer of an earlier commit, compiled the first time.
    pub fn packer_at(&self, commit: &str) -> Result<PathBuf> {
        let (folder, repository) = (self.path(commit), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let program = folder.join("target/release/packer");
        if !program.exists() {
            let archive = self.empty_folder(commit)?.join("source.tar");
            output(
                Command::new("git").current_dir(repository).args(["archive", commit, "-o"]).arg(&archive),
            )?;
            output(Command::new("tar").current_dir(&folder).arg("-xf").arg(archive))?;
            output(
                Command::new("cargo")
                    .current_dir(&folder)
                    .args("build --release -p mton-packer --target-dir target".split(' ')),
            )?;
        }
        Ok(program)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A game's PNG and Ogg files, fetched the first time.
    pub fn corpus(&self, name: &str) -> Result<PathBuf> {
        output(Command::new("bash").arg(tool("corpus")).arg(name).arg(self.path(name)))?;
        Ok(self.path(name))
    }

    /// All of a game's files, fetched the first time.
    pub fn whole_package(&self, name: &str) -> Result<PathBuf> {
        let folder = self.path(&format!("{name}-whole"));
        output(Command::new("bash").arg(tool("corpus")).arg(name).arg(&folder).arg("whole"))?;
        Ok(folder)
    }

    /// Compiles one of the C peers.
    pub fn peer(&self, name: &str, library: &str) -> Result<PathBuf> {
        output(
            Command::new("cc")
                .arg("-O2")
                .arg(tool(&format!("{name}.c")))
                .arg("-o")
                .arg(self.path(name))
                .arg(library),
        )?;
        Ok(self.path(name))
    }

    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let _ = fs::remove_dir_all(self.path(name));
        fs::create_dir(self.path(name))?;
        Ok(self.path(name))
    }

    /// A source folder with this `pack.toml` and those of a corpus's files that are `wanted`.
    pub fn sources(&self, corpus: &str, config: &str, wanted: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        let (corpus, folder) = (self.corpus(corpus)?, self.empty_folder("sources")?);
        for file in files(&corpus).into_iter().filter(|file| wanted(file)) {
            let copy = folder.join(file.strip_prefix(&corpus)?);
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&file, copy)?;
        }
        fs::write(folder.join("pack.toml"), config)?;
        Ok(folder)
    }

    pub fn packer(&self, command: &str, input: &Path) -> Command {
        let mut packer = Command::new(&self.packer);
        packer.arg(command).arg(input);
        packer
    }

    pub fn pack_path(&self) -> PathBuf {
        self.path("out.mton")
    }

    pub fn build_command(&self, sources: &Path, flags: &[&str]) -> Command {
        let mut packer = self.packer("build", sources);
        packer.arg("-o").arg(self.pack_path()).args(flags);
        packer
    }

    pub fn build(&self, sources: &Path) -> Result<Pack> {
        output(&mut self.build_command(sources, &["--force"]))?;
        let pack = Pack::open(self.pack_path())?;
        pack.verify()?;
        Ok(pack)
    }

    /// Times copying the pack, which is in the system's cache, to a new file, and syncing that.
    pub fn time_copy(&self) -> Result<f64> {
        let copy = self.path("copy.mton");
        output(&mut Command::new("sync"))?;
        let seconds =
            time(|| Ok(fs::copy(self.pack_path(), &copy).and_then(|_| fs::File::open(&copy)?.sync_all())?));
        fs::remove_file(copy)?;
        seconds
    }

    /// Times a program that writes the pack, with the last one gone and the disk at rest.
    pub fn time_fresh(&self, command: &mut Command) -> Result<f64> {
        let _ = fs::remove_file(self.pack_path());
        output(&mut Command::new("sync"))?;
        time(|| output(command))
    }
}

pub fn tool(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tools").join(name)
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

pub fn total_size(folder: &Path) -> u64 {
    files(folder).iter().flat_map(fs::metadata).map(|metadata| metadata.len()).sum()
}

pub fn is_ogg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ogg"))
}

/// A picture of grey noise.
pub fn write_png(path: &Path, (width, height): (u32, u32), random: &mut fastrand::Rng) -> Result<()> {
    let (mut file, mut pixels) = (Vec::new(), vec![0; (width * height) as usize]);
    random.fill(&mut pixels);
    png::Encoder::new(&mut file, width, height).write_header()?.write_image_data(&pixels)?;
    Ok(fs::write(path, file)?)
}
