//! A test helper that holds a game's code to the saves it has released.

use std::fs;
use std::path::{Path, PathBuf};

use crate::schema::{Purpose, Schema, Strictness, bind};
use crate::wire::Input;
use crate::{Error, ErrorKind, Game, Result, Value};

/// Fails, naming the field, if the code no longer agrees with a version that has been released.
///
/// `folder` holds a snapshot of `T`'s fields for each data version, as `v1.sav`, `v2.sav` and so
/// on. The present version's is written if it is missing; commit it. Where the environment variable
/// `CI` is set, a missing one is an error instead. Call this from a test, with
/// a folder of its own for each type that is saved whole: the profile, the summary, the entity.
///
/// This is stricter than loading. A tagged field or a variant that is simply gone fails it, and so
/// does anything new until the data version is raised. Of a `#[save(serde)]` field, it checks that
/// the value which the field had in that version's default `T` still loads.
///
/// ```
/// use lbp_save::{Game, Save, check_history};
///
/// #[derive(Save, Default)]
/// struct Released { #[save] gold: u32 }
///
/// #[derive(Save, Default)]
/// struct Edited { #[save] gold: f32 }
///
/// # let folder = tempfile::tempdir().unwrap();
/// # std::fs::write(folder.path().join("v1.sav"), Game::new("demo", 1).to_bytes(&mut Released::default())?).unwrap();
/// check_history::<Released>(Game::new("demo", 1), &folder)?;
/// let error = check_history::<Edited>(Game::new("demo", 2), &folder).unwrap_err();
/// assert_eq!(error.field(), Some("Edited.gold"));
/// # Ok::<(), lbp_save::Error>(())
/// ```
///
/// # Errors
///
/// [`Mismatch`](crate::ErrorKind::Mismatch) for edited history, [`Misuse`](crate::ErrorKind::Misuse) for a
/// snapshot that is missing under `CI`, or whatever saving `T` or reading
/// a snapshot gives.
pub fn check_history<T: Value>(game: Game, folder: impl AsRef<Path>) -> Result<()> {
    let present = game.to_bytes(&mut T::blank_value())?;
    let code = |version| Schema::of::<T>(version, Purpose::Reading);
    check_folder(game, folder.as_ref(), &present, code, |bytes| game.from_bytes::<T>(bytes).map(drop))
}

/// `code` gives the types as they were in a version, and `load` reads a whole snapshot.
pub(crate) fn check_folder(
    game: Game,
    folder: &Path,
    present: &[u8],
    code: impl Fn(u32) -> Result<Schema>,
    load: impl Fn(&[u8]) -> Result<()>,
) -> Result<()> {
    fs::create_dir_all(folder).map_err(|e| Error::io("create the folder", folder, &e))?;
    for path in snapshots(folder).map_err(|e| Error::io("list the folder", folder, &e))? {
        let bytes = fs::read(&path).map_err(|e| Error::io("read the snapshot", &path, &e))?;
        check_snapshot(game, &bytes, &code, &load).map_err(|error| error.in_file(&path))?;
    }
    let path = folder.join(format!("v{}.sav", game.data_version()));
    if path.exists() {
        return Ok(());
    }
    if std::env::var_os("CI")
        .is_some_and(|value| !["", "0", "false"].iter().any(|no| value.eq_ignore_ascii_case(no)))
    {
        let message = "the snapshot is missing, and one written under `CI` would check nothing; \
                       run this test without `CI` set, and commit the file";
        return Err(Error::new(ErrorKind::Misuse, message).in_file(&path));
    }
    fs::write(&path, present).map_err(|e| Error::io("write the snapshot", &path, &e))
}

fn snapshots(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sav"));
    paths.sort();
    Ok(paths)
}

fn check_snapshot(
    game: Game,
    bytes: &[u8],
    code: impl Fn(u32) -> Result<Schema>,
    load: impl Fn(&[u8]) -> Result<()>,
) -> Result<()> {
    let head = game.read_head(bytes)?;
    let version = head.header.data_version;
    let saved = Schema::read(&mut Input::new(head.body()?))?;
    let code = code(version)?;
    let check = |strictness| {
        bind(&code, &saved, version, strictness)?;
        // The table says nothing of what is inside a serde field, but the snapshot's value does.
        if code.holds_serde_value() { load(bytes) } else { Ok(()) }
    };
    if version < game.data_version() {
        return check(Strictness::Lossless);
    }
    check(Strictness::Same).map_err(|error| {
        error.with_advice(format_args!("if version {version} is unreleased, delete this snapshot"))
    })
}
