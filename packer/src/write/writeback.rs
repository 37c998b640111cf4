//! Sends what has been written to the disk while decoding goes on, so the final sync has little to do.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};

const BYTES_PER_SYNC: u64 = 16 << 20;

pub struct Writeback {
    written: AtomicU64,
    wake: SyncSender<()>,
}

impl Writeback {
    /// The system reports a failed write to only one sync, so the caller must heed the second result.
    pub fn during<T>(file: &File, is_wanted: bool, work: impl FnOnce(&Self) -> T) -> (T, io::Result<()>) {
        let (wake, woken) = sync_channel(1);
        std::thread::scope(|scope| {
            let sync_when_woken =
                move || woken.iter().try_for_each(|()| lbp_save::__private::sync(file, File::sync_data));
            // Without the thread, the final sync does all the work.
            let thread =
                is_wanted.then(|| std::thread::Builder::new().spawn_scoped(scope, sync_when_woken).ok());
            let done = work(&Self { written: AtomicU64::new(0), wake });
            (done, thread.flatten().and_then(|thread| thread.join().ok()).unwrap_or(Ok(())))
        })
    }

    pub fn note(&self, bytes: u64) {
        let before = self.written.fetch_add(bytes, Relaxed);
        if (before + bytes) / BYTES_PER_SYNC > before / BYTES_PER_SYNC {
            let _ = self.wake.try_send(());
        }
    }
}
