//! Shares a plan's payloads out between the threads, and puts the file together.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use pack_runtime::format::ALIGNMENT;

use super::copier::{self, Run};
use super::direct::Direct;
use super::produce::{Produced, Producer, Whereabouts};
use super::sink::{Sink, Stored};
use super::spool::{Spool, Spooler};
use super::table::Table;
use super::writeback::Writeback;
use crate::cache::{Cache, Earlier};
use crate::diagnostic::{Diagnostic, Error, Failure, Result};
use crate::import::Scratch;
use crate::plan::{Payload, Plan};
use crate::source::paths::folder_of;
use crate::workers::Workers;

pub struct Written {
    pub pack_id: u128,
    pub size: u64,
    /// As they are stored, in the plan's order.
    pub payload_sizes: Vec<u64>,
    /// How many payloads were made from their sources, not copied from an earlier pack.
    pub decoded: usize,
}

pub struct Writer<'a> {
    pub plan: &'a Plan<'a>,
    pub earlier: &'a Earlier<'a>,
    pub cache: Option<&'a Cache>,
    pub workers: &'a Workers,
}

/// The pack being written, and its eventual name.
pub struct Destination<'a> {
    pub file: &'a File,
    pub path: &'a Path,
    pub is_durable: bool,
}

impl Destination<'_> {
    fn unwritable(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::io("write the pack", error).in_file(self.path)
    }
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
        let table = Table::new(self.plan);
        let mut end = table.end();
        let offsets: Vec<Option<u64>> =
            self.plan.payloads.iter().map(|payload| Some(claim(&mut end, payload.stored_size()?))).collect();
        let spool = offsets.contains(&None).then(|| Spool::new(folder_of(to.path)));
        let spool = spool.transpose().map_err(|error| to.unwritable(&error))?;
        to.file.set_len(end).map_err(|error| to.unwritable(&error))?;

        let should_stop = || self.workers.is_cancelled();
        let (written, flushed) = Writeback::during(to.file, to.is_durable, |writeback| {
            // What an old pack lends is copied by the system, through its cache.
            let fresh_size = if to.is_durable && self.earlier.untouched.is_none() { end } else { 0 };
            let (produced, written) = Direct::during(to.file, fresh_size, |direct| {
                self.produce(to, &offsets, spool.as_ref(), writeback, direct)
            });
            written.map_err(|error| to.unwritable(&error))?;
            let produced = produced?;
            let finish = || {
                let mut sink = Sink::new(to.file, &should_stop, writeback, None);
                let (mut stored, mut runs) = (Vec::with_capacity(produced.len()), Vec::new());
                for (Produced { stored: known, bytes, .. }, offset) in produced.iter().zip(offsets) {
                    stored.push(match (bytes, &spool) {
                        (Whereabouts::Spooled(pieces), Some(spool)) => {
                            sink.begin(claim(&mut end, pieces.size()))?;
                            spool.copy(pieces, &mut sink)?;
                            sink.stored(known.encoding)
                        }
                        (&Whereabouts::OldPack { offset: from }, _) => {
                            let offset = offset.unwrap_or_else(|| claim(&mut end, known.size));
                            runs.push(Run { from, to: offset, size: known.size });
                            Stored { offset, ..*known }
                        }
                        _ => *known,
                    });
                }
                let (bytes, pack_id) = table.finish(self.plan, &stored, end);
                sink.begin(0)?;
                sink.write_all(&bytes)?;
                sink.flush()?;
                if let Some(old) = &self.earlier.untouched {
                    copier::copy(runs, [&old.file, to.file], writeback, &should_stop)?;
                    old.check_still()?;
                }
                io::Result::Ok((pack_id, end, stored.iter().map(|it| it.size).collect()))
            };
            let (pack_id, size, payload_sizes) = finish().map_err(|error| {
                if should_stop() { Error::cancelled() } else { to.unwritable(&error).into() }
            })?;
            Ok(Written {
                pack_id,
                size,
                payload_sizes,
                decoded: produced.iter().filter(|it| it.was_decoded).count(),
            })
        });
        written.and_then(|written| Ok(flushed.map(|()| written).map_err(|error| to.unwritable(&error))?))
    }

    /// Makes whatever the old pack can't lend.
    fn produce(
        &self,
        to: &Destination,
        offsets: &[Option<u64>],
        spool: Option<&Spool>,
        writeback: &Writeback,
        direct: Option<&Direct>,
    ) -> Result<Vec<Produced>> {
        let disk_error = OnceLock::new();
        let should_stop = || self.workers.is_cancelled() || disk_error.get().is_some();
        let outcomes = self.for_each_batch(|producer, batch| {
            let mut pack = Sink::new(to.file, &should_stop, writeback, direct);
            let mut spooler = spool.map(|spool| Spooler::new(spool, &should_stop));
            let mut outcomes = Vec::with_capacity(batch.len());
            for (payload, &offset) in self.plan.payloads[batch.clone()].iter().zip(&offsets[batch]) {
                let outcome = match (producer.borrow(payload), offset, &mut spooler) {
                    (Some(lent), ..) => Ok(lent),
                    (None, None, Some(spooler)) => producer.spool(payload, spooler),
                    _ => producer.place(payload, &mut pack, offset.unwrap_or_default()),
                };
                outcomes.push(match outcome {
                    Err(Failure::Output(error)) => {
                        let _ = disk_error.set(error);
                        Ok(Produced::default())
                    }
                    other => other,
                });
            }
            if let Err(error) = pack.flush() {
                let _ = disk_error.set(error);
            }
            outcomes
        })?;
        let mut errors = self.errors(&outcomes);
        errors.extend(disk_error.get().map(|error| to.unwritable(error)));
        Error::unless_only_warnings(errors)?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    fn for_each_batch<T: Send>(
        &self,
        work: impl Fn(&mut Producer, std::ops::Range<usize>) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        let weight = |payload: &Payload| {
            let is_cached =
                || payload.is_converted() && self.cache.is_some_and(|it| it.has(payload.cache_key()));
            if self.earlier.has(payload.key) || is_cached() { payload.size / 8 } else { payload.weight() }
        };
        self.workers.run_metered(
            "packing",
            &self.plan.payloads.iter().map(weight).collect::<Vec<_>>(),
            |scratch: &mut Scratch, batch, meter| {
                work(
                    &mut Producer {
                        scratch,
                        earlier: self.earlier,
                        cache: self.cache,
                        memory: &self.workers.memory,
                        meter,
                    },
                    batch,
                )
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
