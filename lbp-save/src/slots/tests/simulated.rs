//! A disk that can fail at any operation, and tell every state a power cut could leave it in.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use crate::storage::{FileSystem, StorageLock};

#[derive(Debug, Default)]
pub struct SimulatedDisk(Mutex<State>);

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Fails the operation that has this many before it, with this error.
    pub failures: Vec<(usize, ErrorKind)>,
    /// Fails every operation that has this many or more before it.
    pub power_cut_at: Option<usize>,
    /// Operations that report success and do nothing.
    pub ignored: Option<&'static str>,
    /// What another process has made of the disk by the operation that has this many before it.
    pub meanwhile: Vec<(usize, Snapshot)>,
    /// If set, gets a snapshot before each operation that finds other names than the last one did.
    pub history: Option<Vec<Snapshot>>,
    /// What listing a folder gives, in place of the truth.
    pub listing: Option<Vec<String>>,
    pub log: Vec<&'static str>,
    pub bytes_read: usize,
    durable: Names,
    /// Changes to folders that have not been synced. Any subset of them may survive.
    pending: Vec<Change>,
    files: Vec<File>,
}

/// The files as a running process sees them.
#[derive(Clone, Debug)]
pub struct Snapshot {
    names: Names,
    files: Vec<File>,
}

type Names = BTreeMap<PathBuf, Node>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Node {
    Folder,
    File(usize),
}

#[derive(Clone, Debug)]
struct File {
    bytes: Vec<u8>,
    synced: bool,
}

/// A creation, a removal or, with both halves, an atomic rename.
#[derive(Clone, Debug)]
struct Change {
    unlink: Option<PathBuf>,
    link: Option<(PathBuf, Node)>,
}

impl Change {
    fn apply(&self, names: &mut Names) {
        if let Some(path) = &self.unlink {
            names.remove(path);
        }
        names.extend(self.link.clone());
    }

    fn folder(&self) -> Option<&Path> {
        self.unlink.as_ref().or(self.link.as_ref().map(|(path, _)| path))?.parent()
    }
}

/// What may become of data that was not synced: kept, dropped, zeroed, or torn in two ways.
const FATES: [fn(&mut Vec<u8>); 5] = [
    |_| {},
    Vec::clear,
    |bytes| bytes.fill(0),
    |bytes| bytes.truncate(bytes.len() / 2),
    |bytes| bytes.iter_mut().rev().take(3).for_each(|byte| *byte = 0),
];

impl State {
    fn names(&self) -> Names {
        let mut names = self.durable.clone();
        self.pending.iter().for_each(|change| change.apply(&mut names));
        names
    }

    fn file(&self, path: &Path) -> io::Result<usize> {
        match self.names().get(path) {
            Some(&Node::File(index)) => Ok(index),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }

    fn link(&mut self, path: &Path, node: Node) -> io::Result<()> {
        let parent = path.parent().expect("not the root");
        if parent != Path::new("/") && !self.names().contains_key(parent) {
            return Err(ErrorKind::NotFound.into());
        }
        self.pending.push(Change { unlink: None, link: Some((path.to_owned(), node)) });
        Ok(())
    }

    fn record(&mut self) {
        let names = self.names();
        if let Some(history) = &mut self.history
            && history.last().is_none_or(|last| last.names != names)
        {
            history.push(Snapshot { names, files: self.files.clone() });
        }
    }

    /// The contents of every file that has a name.
    pub fn contents(&self) -> Vec<Vec<u8>> {
        let indexes = self.names().into_keys().filter_map(|path| self.file(&path).ok());
        indexes.map(|index| self.files[index].bytes.clone()).collect()
    }

    /// Changes a file behind the library's back, and gives its new content.
    pub fn damage(&mut self, path: &Path) -> Vec<u8> {
        let index = self.file(path).unwrap();
        let bytes = &mut self.files[index].bytes;
        *bytes.last_mut().unwrap() ^= 1;
        bytes.clone()
    }

    /// The same disk for a new process, with no failure planned.
    pub fn restarted(&self) -> Self {
        Self { failures: Vec::new(), power_cut_at: None, log: Vec::new(), ..self.clone() }
    }

    pub fn after_power_cut(&self) -> Vec<Self> {
        let fates = if self.files.iter().all(|file| file.synced) { &FATES[..1] } else { &FATES };
        let mut outcomes = Vec::new();
        for survivors in 0..1_u32 << self.pending.len() {
            let mut names = self.durable.clone();
            let changes = self.pending.iter().enumerate().filter(|(bit, _)| survivors >> bit & 1 == 1);
            changes.for_each(|(_, change)| change.apply(&mut names));
            let reachable =
                |path: &Path| path.ancestors().all(|up| up == Path::new("/") || names.contains_key(up));
            let durable: Names = names.clone().into_iter().filter(|(path, _)| reachable(path)).collect();
            for fate in fates {
                let mut files = self.files.clone();
                for file in files.iter_mut().filter(|file| !file.synced) {
                    fate(&mut file.bytes);
                    file.synced = true;
                }
                outcomes.push(Self { durable: durable.clone(), files, ..Self::default() });
            }
        }
        outcomes
    }
}

impl SimulatedDisk {
    pub fn new(state: State) -> Self {
        Self(Mutex::new(state))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn begin(&self, operation: &'static str) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        let before = state.log.len();
        state.log.push(operation);
        if let Some((_, Snapshot { names, files })) =
            state.meanwhile.iter().find(|(at, _)| *at == before).cloned()
        {
            (state.durable, state.pending, state.files) = (names, Vec::new(), files);
        }
        state.record();
        if state.power_cut_at.is_some_and(|cut| before >= cut) {
            return Err(io::Error::other("the power is off"));
        }
        match state.failures.iter().find(|(at, _)| *at == before) {
            Some(&(_, kind)) => Err(kind.into()),
            None => Ok(state),
        }
    }
}

impl FileSystem for SimulatedDisk {
    fn create_folder(&self, path: &Path) -> io::Result<()> {
        let mut state = self.begin("create_folder")?;
        if state.names().contains_key(path) { Ok(()) } else { state.link(path, Node::Folder) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let state = self.begin("list")?;
        if let Some(listing) = &state.listing {
            return Ok(listing.clone());
        }
        let paths = state.names().into_keys().filter(|path| path.parent() == Some(folder));
        Ok(paths.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect())
    }

    fn length(&self, path: &Path) -> io::Result<u64> {
        let state = self.begin("length")?;
        Ok(state.files[state.file(path)?].bytes.len() as u64)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut state = self.begin("read")?;
        let bytes: Vec<u8> = state.files[state.file(path)?].bytes.iter().copied().take(limit).collect();
        state.bytes_read += bytes.len();
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.begin("write")?;
        assert!(state.file(path).is_err(), "{path:?} is written in place");
        state.files.push(File { bytes: bytes.to_vec(), synced: false });
        let node = Node::File(state.files.len() - 1);
        state.link(path, node)
    }

    fn sync_file(&self, path: &Path) -> io::Result<()> {
        let mut state = self.begin("sync_file")?;
        let index = state.file(path)?;
        state.files[index].synced |= state.ignored != Some("sync_file");
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.begin("rename")?;
        let link = Some((to.to_owned(), Node::File(state.file(from)?)));
        state.pending.push(Change { unlink: Some(from.to_owned()), link });
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.begin("remove")?;
        state.file(path)?;
        state.pending.push(Change { unlink: Some(path.to_owned()), link: None });
        Ok(())
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        let mut state = self.begin("sync_folder")?;
        if state.ignored != Some("sync_folder") {
            let State { pending, durable, .. } = &mut *state;
            pending.extract_if(.., |change| change.folder() == Some(folder)).for_each(|c| c.apply(durable));
        }
        Ok(())
    }

    fn lock(&self, _: &Path) -> io::Result<Option<StorageLock>> {
        self.begin("lock").map(|_| Some(Box::new(()) as StorageLock))
    }
}
