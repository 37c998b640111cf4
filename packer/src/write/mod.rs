//! Carries out a plan: payloads in parallel, each straight to its place, and then the table.

mod earlier;
mod produce;
mod sink;
mod table;
mod writeback;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

pub use earlier::Earlier;
use pack_runtime::format::ALIGNMENT;
use produce::{Producer, Scratch};
use sink::Sink;
use table::Table;
use writeback::Writeback;

use crate::error::Failure;
use crate::plan::{Payload, Plan};
use crate::workers::Workers;
use crate::{Diagnostic, Result};

/// Where and how a payload ended up.
#[derive(Clone, Copy, Default)]
struct Stored {
    offset: u64,
    size: u64,
    crc: u32,
    encoding: u8,
    was_decoded: bool,
}

pub struct Written {
    pub pack_id: u128,
    /// How many payloads were made from their sources, not copied from an earlier pack.
    pub decoded: usize,
}

pub struct Writer<'a> {
    pub plan: &'a Plan<'a>,
    pub earlier: &'a Earlier<'a>,
    pub workers: &'a Workers,
}

/// The pack being written, and its eventual name.
pub struct Destination<'a> {
    pub file: &'a File,
    pub path: &'a Path,
    pub is_durable: bool,
}

impl Writer<'_> {
    /// Decodes what no earlier pack vouches for, only to find its errors.
    pub fn rehearse(&self) -> Result<Vec<Diagnostic>> {
        let outcomes = self.for_each_batch(|producer, batch| {
            batch.map(|at| producer.rehearse(&self.plan.payloads[at])).collect()
        })?;
        Ok(self.errors(&outcomes))
    }

    pub fn write(&self, to: &Destination) -> Result<Written> {
        let unwritable = |error: &io::Error| Diagnostic::io("write the pack", error).in_file(to.path);
        let table = Table::new(self.plan);
        // Compressed payloads' sizes aren't known yet, so they wait in a spool, spaced for the worst case.
        let (mut end, mut spool_end) = (table.end(), 0);
        let place = |payload: &Payload| match payload.compress {
            false => claim(&mut end, payload.size),
            true => claim(&mut spool_end, produce::compressed_bound(payload.size)),
        };
        let offsets: Vec<u64> = self.plan.payloads.iter().map(place).collect();
        let spool = (spool_end > 0).then(|| tempfile::tempfile_in(crate::output::folder_of(to.path)));
        let spool = spool.transpose().map_err(|error| unwritable(&error))?;
        to.file.set_len(end).map_err(|error| unwritable(&error))?;

        let disk_error = OnceLock::new();
        let should_stop = || self.workers.is_cancelled() || disk_error.get().is_some();
        let (outcomes, flushed) = Writeback::during(to.file, to.is_durable, |writeback| {
            self.for_each_batch(|producer, batch| {
                let mut pack = Sink::new(to.file, &should_stop, Some(writeback));
                let mut spool = spool.as_ref().map(|spool| Sink::new(spool, &should_stop, None));
                let mut outcomes = Vec::with_capacity(batch.len());
                for (payload, &offset) in self.plan.payloads[batch.clone()].iter().zip(&offsets[batch]) {
                    let sink = spool.as_mut().filter(|_| payload.compress).unwrap_or(&mut pack);
                    outcomes.push(match producer.store(payload, sink, offset) {
                        Err(Failure::Output(error)) => {
                            let _ = disk_error.set(error);
                            Ok(Stored::default())
                        }
                        other => other,
                    });
                }
                if let Err(error) = spool.iter_mut().chain([&mut pack]).try_for_each(io::Write::flush) {
                    let _ = disk_error.set(error);
                }
                outcomes
            })
        });
        let outcomes = outcomes?;
        let mut errors = self.errors(&outcomes);
        errors.extend(disk_error.get().or(flushed.as_ref().err()).map(unwritable));
        crate::Error::unless_only_warnings(errors)?;

        let mut stored: Vec<Stored> = outcomes.into_iter().flatten().collect();
        let finish = || {
            let mut sink = Sink::new(to.file, &should_stop, None);
            let spooled = stored.iter_mut().zip(&self.plan.payloads).filter(|(_, payload)| payload.compress);
            for ((stored, _), spool) in spooled.zip(spool.iter().cycle()) {
                let spooled_at = std::mem::replace(&mut stored.offset, claim(&mut end, stored.size));
                sink.begin(stored.offset)?;
                sink.copy_from(spool, spooled_at, stored.size)?;
            }
            let (bytes, pack_id) = table.finish(self.plan, &stored, end);
            sink.begin(0)?;
            io::Write::write_all(&mut sink, &bytes)?;
            io::Write::flush(&mut sink).map(|()| pack_id)
        };
        let pack_id = finish().map_err(|error| {
            if self.workers.is_cancelled() { crate::Error::cancelled() } else { unwritable(&error).into() }
        })?;
        Ok(Written { pack_id, decoded: stored.iter().filter(|stored| stored.was_decoded).count() })
    }

    fn for_each_batch<T: Send>(
        &self,
        work: impl Fn(&mut Producer, std::ops::Range<usize>) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        let weight = |payload: &Payload| {
            if self.earlier.has(payload.key) { payload.size / 8 } else { payload.weight() }
        };
        self.workers.run(
            "packing",
            &self.plan.payloads.iter().map(weight).collect::<Vec<_>>(),
            |scratch: &mut Scratch, batch| {
                work(&mut Producer { scratch, earlier: self.earlier, memory: &self.workers.memory }, batch)
            },
        )
    }

    fn errors<T>(&self, outcomes: &[Result<T, Failure>]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (payload, outcome) in self.plan.payloads.iter().zip(outcomes) {
            let Err(Failure::Source(error)) = outcome else { continue };
            match payload.path() {
                Some(path) => {
                    errors.extend([path].iter().chain(&payload.twins).map(|path| error.clone().in_file(path)))
                }
                None => errors.push(error.clone()),
            }
        }
        errors
    }
}

/// The offset for a payload that comes next in a file ending at `end`.
fn claim(end: &mut u64, size: u64) -> u64 {
    if size == 0 {
        return 0;
    }
    let offset = end.next_multiple_of(ALIGNMENT);
    *end = offset + size;
    offset
}
