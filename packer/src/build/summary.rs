use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use pack_runtime::Kind;
use pack_runtime::format::{KINDS, NAMED_KINDS};

use crate::diagnostic::{Diagnostic, counted, printable};

/// What a build or a check did. It displays as one line of counts, sizes and time.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(crate) counts: [usize; KINDS.len()],
    /// `Some` for an overlay.
    pub(crate) removed: Option<usize>,
    pub(crate) source_size: u64,
    pub(crate) pack_size: Option<u64>,
    pub(crate) is_small: bool,
    /// Of the pack that this build left, whatever another has put there since.
    pub(crate) pack_id: u128,
    /// `None` if nothing was written.
    pub(crate) decoded: Option<usize>,
    pub(crate) languages: Vec<(String, f64)>,
    pub(crate) elapsed: Duration,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) inputs: Vec<PathBuf>,
    /// Those that lie outside the source folder.
    pub(crate) outer_inputs: Vec<PathBuf>,
}

impl Summary {
    /// How many assets of this kind there are. An overlay counts only its own.
    pub fn count(&self, kind: Kind) -> usize {
        if kind == Kind::Page { 0 } else { self.counts[kind as usize] }
    }

    /// Whether a pack was written. One that is up to date is not.
    pub fn wrote_pack(&self) -> bool {
        self.decoded.is_some()
    }

    /// How many textures, sounds, blobs and atlas pages were made anew, not copied from the earlier pack or the cache.
    pub fn decoded(&self) -> usize {
        self.decoded.unwrap_or(0)
    }

    /// Each language's tag, and the share of all strings that it translates, from 0 to 1.
    pub fn languages(&self) -> &[(String, f64)] {
        &self.languages
    }

    /// The warnings, which a build that does nothing repeats.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files and folders whose changes call for another build.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(PathBuf::as_path)
    }

    /// The line that the `packer` program prints.
    #[doc(hidden)]
    pub fn sentence(&self, pack: &Path) -> String {
        match (self.wrote_pack(), self.removed) {
            (true, None) => format!("built {}: {self}", pack.display()),
            (true, Some(_)) => format!("built overlay {}: {self}", pack.display()),
            (false, _) => format!("{} is up to date: {self}", pack.display()),
        }
    }

    /// What a build adds to that if it has written a pack that is far larger than its sources.
    #[cfg(feature = "cli")]
    pub(crate) fn note_on_size(&self) -> Option<String> {
        super::size::note(self.pack_size.filter(|_| self.wrote_pack())?, self.source_size, self.is_small)
    }

    /// For a build script: passes the warnings on to cargo, and has it rerun when the sources change.
    pub fn tell_cargo(&self) {
        // Cargo looks through a folder by itself, links included, and the source folder comes first.
        for input in self.inputs.iter().take(1).chain(&self.outer_inputs) {
            println!("cargo::rerun-if-changed={}", printable(&input.to_string_lossy()));
        }
        for warning in &self.warnings {
            warning.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = |kind: Kind| if kind == Kind::Strings { "translation" } else { kind.as_str() };
        let shown = NAMED_KINDS.into_iter().filter(|&kind| kind <= Kind::Blob || self.count(kind) > 0);
        f.write_str(&shown.map(|kind| counted(self.count(kind), noun(kind))).collect::<Vec<_>>().join(", "))?;
        if !self.languages.is_empty() {
            // Rounded down, so that 100% means all.
            let shares = self
                .languages
                .iter()
                .map(|(tag, share)| format!("{tag} {}%", (share * 100.0 + 1e-9).floor()));
            write!(f, " (translated: {})", Vec::from_iter(shares).join(", "))?;
        }
        if let Some(removed) = self.removed {
            write!(f, ", {removed} removed")?;
        }
        f.write_str("; ")?;
        if let Some(size) = self.pack_size {
            write!(f, "{} from ", ByteSize(size))?;
        }
        write!(f, "{} of sources; ", ByteSize(self.source_size))?;
        if let Some(decoded) = self.decoded {
            write!(f, "{decoded} decoded; ")?;
        }
        write!(f, "{:.2} s", self.elapsed.as_secs_f64())
    }
}
