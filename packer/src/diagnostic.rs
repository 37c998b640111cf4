//! Errors and warnings, and the wording that many of them share.

use std::{fmt, io};

pub use level_tools::source::{
    Diagnostic, Error, Excerpt, Result, counted, over_limit, printable, unreadable,
};

use crate::limits;

pub const RESTORE: &str = "restore it from version control, or export it again";

/// `part` completes "it ends inside …".
pub fn truncated(part: &str) -> Diagnostic {
    Diagnostic::error(format!("the file is truncated: it ends inside {part}")).with_help(RESTORE)
}

pub fn damaged(how: impl fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the file is damaged: {how}")).with_help(RESTORE)
}

pub fn wrong_length() -> Diagnostic {
    damaged("it decodes to another length than its headers give")
}

pub fn changed_during_build() -> Diagnostic {
    Diagnostic::error("the file changed during the build").with_help("build again once it has been saved")
}

pub fn too_many_assets() -> Diagnostic {
    let message =
        format!("there are more than the limit of {} assets, or 2 GiB of names", limits::MAX_ASSETS);
    Diagnostic::error(message).with_help("split the sources between several packs")
}

pub fn needs_feature(what: &str, feature: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{what} needs the cargo feature `{feature}`, and this packer was compiled without it"
    ))
    .with_help(format!("add \"{feature}\" to the `features` of mton-packer in Cargo.toml"))
}

/// Why one payload could not be made. A bad source lets the others go on; a bad disk doesn't.
#[derive(Debug)]
pub(crate) enum Failure {
    Source(Diagnostic),
    Output(io::Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Source(diagnostic)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<pack_runtime::Error> for Failure {
    fn from(error: pack_runtime::Error) -> Self {
        Self::Source(error.into())
    }
}

impl Failure {
    /// Where the output is only memory, and so can't be at fault.
    pub fn about_source(self) -> Diagnostic {
        match self {
            Self::Source(error) => error,
            Self::Output(error) => unreadable(error),
        }
    }
}
