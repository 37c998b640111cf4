//! Finds the assets that a pack already has under another key, as after a source is saved again or the packer is updated.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use pack_runtime::format::{Chain, NAMED_KINDS, TextureInfo, encoding};
use pack_runtime::{Asset, Encoding, Map, Pack, Texture, View};
use zerocopy::IntoBytes;

use super::payload::{Payload, Recipe};
use super::records::{Info, Record, Records};
use super::same::have_same_contents;
use crate::cache::Earlier;
use crate::import::Scratch;
use crate::process::atlas::{self, Page};
use crate::workers::{Meter, Workers};

/// Without `workers`, only keys are compared.
pub fn find<'a>(records: &Records<'a>, pack: &Pack, workers: Option<&Workers>) -> HashSet<&'a str> {
    let (mut same, mut loose, mut sprites) = (HashSet::new(), Vec::new(), Vec::new());
    for kind in NAMED_KINDS {
        for record in &records[kind as usize] {
            let Some(before) = pack.find_asset(record.name).filter(|asset| asset.kind() == kind) else {
                continue;
            };
            match (&record.payload, record.sprite) {
                _ if before.source_key() == Some(record.key) => drop(same.insert(record.name)),
                _ if !has_same_record(record, before) => {}
                (Some(payload), _) => loose.push((record, payload, before)),
                (None, sprite) => sprites.extend(sprite.zip(pack.texture(before.index()).ok())),
            }
        }
    }
    let Some(workers) = workers else { return same };
    let weights: Vec<u64> = loose.iter().map(|(_, payload, _)| payload.weight()).collect();
    let found = workers.run_metered("comparing", &weights, |scratch, batch, meter| {
        let mut comparer = Comparer { scratch, meter, workers };
        loose[batch]
            .iter()
            .map(|&(record, payload, before)| comparer.payload(record, payload, before).map(|()| record.name))
            .collect()
    });
    same.extend(found.into_iter().flatten().flatten());

    // Blocks lose detail, so sprites are compared as they would be stored. Each lies on whole blocks of its own.
    let (pages, places) = atlas::arrange(&Vec::from_iter(sprites.iter().map(|(sprite, _)| *sprite)));
    let mut on_pages = vec![Vec::new(); pages.len()];
    for (&(sprite, before), (page, x, y)) in sprites.iter().zip(places) {
        on_pages[page as usize].push((sprite.origin.name(), [x, y], before));
    }
    let weights: Vec<u64> = pages.iter().map(Page::size).collect();
    let found = workers.run_metered("comparing", &weights, |scratch, batch, meter| {
        let mut comparer = Comparer { scratch, meter, workers };
        batch.map(|at| comparer.sprites(&pages[at], on_pages[at].clone()).unwrap_or_default()).collect()
    });
    same.extend(found.into_iter().flatten().flatten());
    same
}

/// But for where it lies.
fn has_same_record(record: &Record, before: Asset) -> bool {
    let mut ours = record.info.as_bytes().concat();
    if let (Info::Picture(info, _), Some(_)) = (&record.info, record.sprite) {
        let TextureInfo { x, y, page, .. } = before.info();
        ours[..size_of::<TextureInfo>()].copy_from_slice(TextureInfo { x, y, page, ..*info }.as_bytes());
    }
    // A record is longer in a file where some other record needs it to be.
    ours.resize(ours.len().max(before.info_bytes().len()), 0);
    let is_stored_alike = match (&record.payload, before.entry().encoding) {
        // A game that asks for no compression may lack the feature that unpacks it.
        (Some(payload), encoding::ZSTD | encoding::FILTERED) => payload.compress.is_some(),
        (Some(payload), stored) => stored == payload.plain_encoding(),
        (None, stored) => Some(stored) == record.sprite_encoding(),
    };
    is_stored_alike && record.flags == before.entry().flags && ours == before.info_bytes()
}

struct Comparer<'a> {
    scratch: &'a mut Scratch,
    meter: &'a Meter<'a>,
    workers: &'a Workers,
}

impl Comparer<'_> {
    /// `None` if they differ.
    fn payload(&mut self, record: &Record, payload: &Payload, before: Asset) -> Option<()> {
        if let Recipe::Ready(bytes) = &payload.recipe {
            return have_same_contents(bytes, Map::from_parts(bytes, record.tiles), before).then_some(());
        }
        let _reservation = self.workers.memory.reserve_helping(payload.working_memory() + payload.size);
        let theirs = plain_bytes(before)?;
        let mut expected = Expecting(&theirs);
        payload.make(&Earlier::new(&[], None), self.scratch, self.meter, &mut expected).ok()?;
        expected.0.is_empty().then_some(())
    }

    /// Takes each sprite's name, its place on this page, and its namesake. Gives the names of those that are the same.
    fn sprites<'a>(
        &mut self,
        page: &Page,
        mut sprites: Vec<(&'a str, [u32; 2], Texture)>,
    ) -> Option<Vec<&'a str>> {
        let chain = page.settings().storage().chain(page.sides());
        let is_compressed = page.sprites[0].0.origin.source.settings.compress.is_some();
        let payload = Payload::new(0, Recipe::Page(page.clone()), chain.total_bytes(), None);
        let _reservation = self.workers.memory.reserve_helping(payload.working_memory() + payload.size);
        let (mut ours, mut same) = (Vec::new(), Vec::new());
        payload.make(&Earlier::new(&[], None), self.scratch, self.meter, &mut ours).ok()?;

        let page_of = |before: &Texture| before.region().map(|region| region.page);
        sprites.sort_by_key(|(.., before)| page_of(before));
        for together in sprites.chunk_by(|a, b| page_of(&a.2) == page_of(&b.2)) {
            let old = together[0].2.page()?;
            let info: TextureInfo = old.asset().info();
            let is_stored_alike = (old.asset().name(), old.format().ok())
                == (&page.atlas.name, Some(chain.format))
                && (info.extra_mips > 0, u32::from(info.clean_mips))
                    == (chain.levels > 1, page.cells.clean_mips)
                && old.width().max(old.height()) <= page.atlas.page_size
                && (is_compressed || old.asset().entry().encoding == encoding::RAW);
            let Some(theirs) = plain_bytes(old.asset()).filter(|_| is_stored_alike) else { continue };
            let old_chain = Chain { size: [old.width(), old.height()], ..chain };
            for &(name, place, before) in together {
                let region = before.region()?;
                let size = [region.width, region.height];
                let old_cell = cell(page, &theirs, old_chain, [region.x, region.y], size);
                same.extend(
                    (old_cell.is_some() && old_cell == cell(page, &ours, chain, place, size)).then_some(name),
                );
            }
        }
        Some(same)
    }
}

/// The rows of blocks of a sprite and its gutter.
fn cell<'a>(
    page: &Page,
    bytes: &'a [u8],
    chain: Chain,
    place: [u32; 2],
    size: [u32; 2],
) -> Option<Vec<&'a [u8]>> {
    let blocks = |axis: usize| {
        let start = place[axis].checked_sub(page.cells.inset(size[axis]))? / chain.format.block_size()[axis];
        Some(
            start as usize
                ..(start + page.cells.length(size[axis]) / chain.format.block_size()[axis]) as usize,
        )
    };
    let (columns, block) = (blocks(0)?, chain.format.block_bytes() as usize);
    let row = |row| {
        bytes.chunks(chain.row_pitch() as usize).nth(row)?.get(columns.start * block..columns.end * block)
    };
    blocks(1)?.map(row).collect()
}

fn plain_bytes<'a>(asset: Asset<'a>) -> Option<Cow<'a, [u8]>> {
    let stored = asset.checked_bytes().ok()?;
    let unpacked = match asset.view().ok()? {
        _ if asset.encoding() != Encoding::Compressed => return Some(stored.into()),
        View::Texture(texture) => texture.unpack_mips(),
        View::Page(page) => page.unpack_mips(),
        _ => asset.open().map(|bytes| bytes.as_slice().to_vec()),
    };
    unpacked.ok().map(Cow::Owned)
}

/// Fails at the first byte that differs, which ends the decoding.
struct Expecting<'a>(&'a [u8]);

impl Write for Expecting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
