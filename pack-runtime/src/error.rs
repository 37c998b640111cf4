use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::{AnyKey, Kind};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with the file it concerns. Its message gives the cause and the remedy.
///
/// ```
/// use pack_runtime::{ErrorKind, Pack};
///
/// let error = Pack::open("no-such.mton").unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::Io(_)));
/// ```
pub struct Error(Box<(Option<PathBuf>, ErrorKind)>);

/// What went wrong.
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be opened or read, or memory ran out.
    Io(io::Error),
    /// The bytes don't start as a pack does.
    NotAPack,
    /// The pack is in a format that came after this reader.
    #[non_exhaustive]
    NewerVersion {
        /// The pack's format version.
        version: u32,
    },
    /// The pack, or one asset, uses something that came after this reader.
    #[non_exhaustive]
    Unsupported {
        /// Its name.
        feature: String,
    },
    /// The file is shorter than its header says.
    #[non_exhaustive]
    Truncated {
        /// The bytes that there should be, at least.
        expected: u64,
        /// The bytes that there are.
        found: u64,
    },
    /// A checksum fails, or the contents contradict each other.
    #[non_exhaustive]
    Damaged {
        /// The asset's name, unless the damage lies outside every asset.
        asset: Option<String>,
        /// What is wrong.
        problem: &'static str,
    },
    /// The bytes given to [`Pack::from_bytes`](crate::Pack::from_bytes) aren't a `Vec<u8>`, nor aligned to 16.
    Misaligned,
    /// The index is past the last asset of its kind.
    #[non_exhaustive]
    NoSuchIndex {
        /// The kind asked for.
        kind: Kind,
        /// The index asked for.
        index: i128,
    },
    /// No asset of this kind has this name.
    #[non_exhaustive]
    NoSuchName {
        /// The kind asked for.
        kind: Kind,
        /// The name asked for.
        name: String,
        /// The kind of the asset that does have this name, if one has.
        other_kind: Option<Kind>,
    },
    /// The asset has no such part.
    #[non_exhaustive]
    NoSuchPart {
        /// The asset's name.
        asset: String,
        /// What was asked for, such as `animation` or `slice`.
        part: &'static str,
        /// Its name.
        name: String,
    },
    /// The mounted overlay removes the asset at this index.
    #[non_exhaustive]
    Removed {
        /// The name that it had.
        asset: String,
    },
    /// A sprite on an atlas page has no mips of its own.
    #[non_exhaustive]
    OnPage {
        /// Its name.
        asset: String,
    },
    /// Reading the asset needs a cargo feature that is off.
    #[non_exhaustive]
    FeatureOff {
        /// Its name.
        asset: String,
        /// The cargo feature of this crate.
        feature: &'static str,
    },
    /// The caller's buffer has the wrong length.
    #[non_exhaustive]
    BufferLength {
        /// The length needed.
        needed: usize,
        /// The length given.
        given: usize,
    },
    /// A seek went past the end of a sound.
    #[non_exhaustive]
    SeekPastEnd {
        /// The frame asked for.
        frame: u64,
        /// The sound's length.
        frames: u64,
    },
    /// An overlay was opened as a whole pack.
    IsOverlay,
    /// A whole pack was mounted as an overlay.
    NotAnOverlay,
    /// The overlay was built against another base.
    WrongBase,
    /// The pack's indexes aren't those that the generated ids were made for.
    IdsOutdated,
    /// Some generated keys find no asset.
    #[non_exhaustive]
    MissingKeys {
        /// All of them.
        missing: Vec<AnyKey>,
    },
    /// A patch was mounted for a pack that has one already.
    AlreadyPatched,
    /// A pack was mounted that has the [name](crate::Pack::name) of another, so that saves would mix them up.
    #[non_exhaustive]
    SameName {
        /// The name.
        name: String,
        /// The file of the pack that has it already, unless that was given as bytes.
        other: Option<std::path::PathBuf>,
    },
    /// A stranger's pack is past the [limits](crate::MountLimits).
    #[non_exhaustive]
    OverLimit {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// A relative name leads out of the source folder.
    #[non_exhaustive]
    OutsideSources {
        /// The asset that it is relative to.
        asset: String,
        /// The name as it was given.
        name: String,
    },
    /// No asset of any kind has this name.
    #[non_exhaustive]
    NoSuchAsset {
        /// The name asked for.
        name: String,
    },
    /// Only a streamed sound can be had as an Ogg file.
    #[non_exhaustive]
    NotStreamed {
        /// The sound's name.
        asset: String,
    },
    /// A loop is empty, or goes past the end of its sound.
    #[non_exhaustive]
    BadLoop {
        /// The frames asked for.
        range: std::ops::Range<u64>,
        /// The sound's length.
        frames: u64,
    },
}

impl Error {
    pub(crate) fn new(path: Option<&Path>, kind: ErrorKind) -> Self {
        Self(Box::new((path.map(Path::to_owned), kind)))
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.1
    }

    /// The pack's file, unless it was given as bytes.
    pub fn path(&self) -> Option<&Path> {
        self.0.0.as_deref()
    }
}

impl ErrorKind {
    pub(crate) fn damaged(problem: &'static str) -> Self {
        Self::Damaged { asset: None, problem }
    }
}

/// The same as `Display`, because this is what `main`'s `?` or an `unwrap` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.display())?;
        }
        self.kind().fmt(f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REPLACE: &str = "copy the pack again, or build it with `--force`";
        const UPDATE: &str = "update the program that reads it";
        match self {
            Self::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                write!(f, "no such file; check the path, or make the pack with `packer build`")
            }
            Self::Io(error) => write!(f, "cannot read the pack: {error}"),
            Self::NotAPack => write!(f, "not a pack; give a file that `packer build` wrote"),
            Self::NewerVersion { version } => write!(
                f,
                "the pack has a newer format version ({version}; this reader knows {}); {UPDATE}",
                crate::format::VERSION
            ),
            Self::Unsupported { feature } => {
                write!(f, "the pack needs a newer reader for {feature}; {UPDATE}")
            }
            Self::Truncated { expected, found } => {
                write!(f, "the pack is truncated ({found} of {expected} bytes); {REPLACE}")
            }
            Self::Damaged { asset: Some(asset), problem } => {
                write!(f, "asset {asset:?} is damaged ({problem}); {REPLACE}")
            }
            Self::Damaged { asset: None, problem } => write!(f, "the pack is damaged ({problem}); {REPLACE}"),
            Self::Misaligned => {
                write!(
                    f,
                    "the pack's bytes are not aligned to 16; give them as a `Vec<u8>`, or use `include_pack!`"
                )
            }
            Self::NoSuchIndex { kind, index } => write!(f, "there is no {kind} with index {index}"),
            Self::NoSuchName { kind, name, other_kind } => {
                write!(f, "there is no {kind} called {name:?}; ")?;
                match other_kind {
                    Some(other) => {
                        write!(f, "that is a {other}, so fetch it as one, or give its rule another `kind`")
                    }
                    None if *kind == Kind::Font && !name.contains('#') => {
                        write!(
                            f,
                            "a TTF's or OTF's name ends in its size, such as `#24`; `packer list` shows the names"
                        )
                    }
                    None => write!(f, "`packer list` shows the names"),
                }
            }
            Self::NoSuchPart { asset, part, name } => write!(
                f,
                "asset {asset:?} has no {part} called {name:?}; `packer cat` shows those that it has"
            ),
            Self::Removed { asset } => {
                write!(f, "asset {asset:?} is removed by the overlay, or hidden by an asset of another kind")
            }
            Self::OnPage { asset } => {
                write!(
                    f,
                    "texture {asset:?} lies on an atlas page, and has no mips of its own; take its page's"
                )
            }
            Self::FeatureOff { asset, feature } => {
                write!(
                    f,
                    "asset {asset:?} needs pack-runtime's cargo feature `{feature}`; turn it on in Cargo.toml"
                )
            }
            Self::BufferLength { needed, given } => {
                write!(f, "the buffer's length is {given}, but {needed} is needed")
            }
            Self::SeekPastEnd { frame, frames } => {
                write!(f, "cannot seek to frame {frame} of a sound with {frames}")
            }
            Self::BadLoop { range, frames } => {
                write!(
                    f,
                    "cannot loop frames {range:?} of a sound with {frames}; give a range within it that is not empty"
                )
            }
            Self::IsOverlay => {
                write!(f, "this is an overlay, not a whole pack; open its base and mount it on that")
            }
            Self::NotAnOverlay => {
                write!(
                    f,
                    "this is a whole pack, not an overlay; put it in a stack, or make an overlay with `packer build --base`"
                )
            }
            Self::WrongBase => {
                write!(
                    f,
                    "the overlay was built for another base pack; build it again with `--base` naming this one"
                )
            }
            Self::MissingKeys { missing } => {
                write!(
                    f,
                    "the pack lacks assets that the game has keys for; put their files back, or run `packer build --emit-keys` \
                     and recompile. If you are playing, install the matching pack, or leave out the mod. Missing:"
                )?;
                missing.iter().try_for_each(|key| write!(f, "\n  {key}"))
            }
            Self::SameName { name, other } => {
                let other =
                    other.as_ref().map_or("a pack that was given as bytes".into(), |it| it.to_string_lossy());
                write!(
                    f,
                    "its name {name:?} is also that of {other}; if they are versions of one pack, keep one, "
                )?;
                write!(f, "and otherwise give each a `name` of its own in its pack.toml")
            }
            Self::AlreadyPatched => write!(
                f,
                "the pack that this patch is for has one already; keep only the latest, which holds all the changes"
            ),
            Self::OverLimit { what, limit } => {
                write!(f, "the pack is over the limit of {limit} {what}; make it smaller, or leave it out")
            }
            Self::OutsideSources { asset, name } => {
                write!(
                    f,
                    "{name:?}, relative to {asset:?}, lies outside the source folder; move the file into it"
                )
            }
            Self::NoSuchAsset { name } => {
                write!(f, "there is no asset called {name:?}; `packer list` shows the names")
            }
            Self::NotStreamed { asset } => {
                write!(
                    f,
                    "sound {asset:?} is stored as samples, not as Vorbis; give it a rule with `stream = true`"
                )
            }
            Self::IdsOutdated => write!(
                f,
                "the pack's indexes no longer match the generated ids; run `packer build --emit-rust` and recompile"
            ),
        }
    }
}

// An I/O error's text is already in the message, so it is not also given as the source.
impl std::error::Error for Error {}
