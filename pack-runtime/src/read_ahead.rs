//! Getting assets ready on another thread, before the game asks for them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crate::{Asset, Encoding, Kind, Pack, View};

/// Work that [`Pack::read_ahead`] has begun. It goes on if this is dropped.
#[derive(Debug)]
pub struct ReadAhead {
    thread: Option<JoinHandle<()>>,
    is_stopped: Arc<AtomicBool>,
}

impl ReadAhead {
    /// For a loading screen.
    pub fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Returns once it is done.
    pub fn wait(self) {
        let _ = self.thread.map(JoinHandle::join);
    }

    /// Leaves the rest undone, and returns once the asset in hand is.
    pub fn stop(self) {
        self.is_stopped.store(true, Relaxed);
        self.wait();
    }
}

impl Pack {
    /// Reads these assets from the disk, checks them and unpacks the compressed ones, on another thread. A map, a
    /// sheet or a font brings its pictures. The game may use any of them meanwhile, and damage shows when it does.
    ///
    /// Where there are no threads, as on the web, it does nothing.
    ///
    /// ```no_run
    /// # let pack = pack_runtime::Pack::open("game.mton")?;
    /// pack.read_ahead(pack.folder("caves"));
    /// pack.read_ahead(pack.find_asset("maps/cave.tmx"));
    /// # Ok::<(), pack_runtime::Error>(())
    /// ```
    pub fn read_ahead<'a>(&self, assets: impl IntoIterator<Item = Asset<'a>>) -> ReadAhead {
        let (pack, wanted) =
            (self.clone(), Vec::from_iter(assets.into_iter().map(|it| (it.kind(), it.index()))));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopped);
        let work = move || {
            let holders: BTreeSet<(Kind, u32)> = wanted
                .into_iter()
                .filter_map(|(kind, index)| pack.asset_at(kind, index))
                .flat_map(holders)
                .collect();
            let assets = holders.into_iter().filter_map(|(kind, index)| pack.asset_at(kind, index));
            // Last first, so that a game that starts on the first at once doesn't repeat this work.
            assets.rev().take_while(|_| !flag.load(Relaxed)).for_each(prepare);
        };
        ReadAhead {
            thread: thread::Builder::new().name("mton read-ahead".into()).spawn(work).ok(),
            is_stopped,
        }
    }
}

/// The assets and the pages whose bytes it takes to use this one.
fn holders(asset: Asset) -> Vec<(Kind, u32)> {
    let named = |name| asset.pack.texture(name).ok();
    let textures: Vec<_> = match asset.view() {
        Ok(View::Texture(texture)) => vec![texture],
        Ok(View::Sheet(sheet)) => sheet.frames().flat_map(|frame| frame.texture()).collect(),
        Ok(View::Font(font)) => font.textures().flatten().collect(),
        Ok(View::Map(map)) => map.texture_names().filter_map(named).collect(),
        _ => Vec::new(),
    };
    let pictures =
        textures.into_iter().map(|texture| texture.page().map_or(texture.asset(), |page| page.asset()));
    pictures.chain([asset]).map(|asset| (asset.kind(), asset.index())).collect()
}

fn prepare(asset: Asset) {
    // A check reads every byte, unless it has been passed or turned off.
    let _ = asset.verify();
    let _ = match asset.view() {
        _ if asset.encoding() != Encoding::Compressed => Ok(()),
        Ok(View::Texture(texture)) => texture.mips().map(drop),
        Ok(View::Page(page)) => page.mips().map(drop),
        Ok(View::Sound(sound)) => sound.samples().map(drop),
        Ok(View::Blob(blob)) => blob.bytes().map(drop),
        _ => Ok(()),
    };
}
