//! What changed between two packs, and what that does to players' saves.

use std::fmt::Write;
use std::path::Path;

use crate::plan::have_same_contents;
use bytesize::ByteSize;
use pack_runtime::{Asset, AssetChange, Change, Changes, Encoding, Kind, Pack, Sound, Unpacker, View};
use serde::Serialize;
use serde_json::json;

use super::said::json_text;
use crate::diagnostic::{Result, printable};
use crate::players::Effects;

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'static str,
    old_size: Option<u64>,
    new_size: Option<u64>,
}

/// `new` may be an overlay on `old`.
pub fn diff(old_path: &Path, new_path: &Path, as_json: bool) -> Result<String> {
    let (old, mut new) = (Pack::open(old_path)?, Pack::open_single_file(new_path)?);
    if new.header().is_overlay() {
        new = old.with_overlay(new_path)?;
    }
    for pack in [&old, &new] {
        pack.verify_sections()?;
        pack.entries(Kind::Level).chain(pack.entries(Kind::Map)).try_for_each(|asset| asset.verify())?;
    }
    let (changes, players) = (Changes::between(&old, &new), Effects::between(&old, &new));
    let mut unpackers = [Unpacker::new(), Unpacker::new()];
    let groups = [("added", Change::Added), ("removed", Change::Removed), ("changed", Change::Changed)].map(
        |(label, change)| {
            let all = changes.assets().iter().filter(|it| it.change == change);
            let real = all.filter(|it| !looks_alike(&it.name, [&old, &new], &mut unpackers).unwrap_or(false));
            (label, Vec::from_iter(real.map(|it| row(it, &old, &new))))
        },
    );
    if as_json {
        let [(_, added), (_, removed), (_, changed)] = groups;
        let all = json!({
            "added": added, "removed": removed, "changed": changed, "indexes_moved": changes.indexes_moved(),
            "levels_reordered": changes.levels_reordered(), "players": players,
        });
        return Ok(json_text(&all));
    }

    let mut text = String::new();
    for (label, row) in groups.iter().flat_map(|(label, rows)| rows.iter().map(move |row| (label, row))) {
        let sizes: Vec<String> =
            row.old_size.into_iter().chain(row.new_size).map(|size| ByteSize(size).to_string()).collect();
        let _ =
            writeln!(text, "{label:<8} {:<8} {}  ({})", row.kind, printable(row.name), sizes.join(" -> "));
    }
    let totals = groups.map(|(label, rows)| format!("{} {label}", rows.len())).join(", ");
    let notes = [
        (changes.indexes_moved(), "; indexes have moved"),
        (changes.levels_reordered(), "; levels are in a new order"),
    ];
    let _ = writeln!(text, "{totals}{}", notes.map(|(is_so, note)| if is_so { note } else { "" }).concat());
    text.extend(
        players
            .renames()
            .chain(players.losses())
            .map(|sentence| format!("players: {}\n", printable(&sentence))),
    );
    text.extend(
        players
            .same_play()
            .map(|lines| format!("\nWhere the play is really the same, add to pack.toml:\n{lines}")),
    );
    Ok(text)
}

/// Another version of the packer gives other keys, and may lay the same things out otherwise.
fn looks_alike(name: &str, packs: [&Pack; 2], unpackers: &mut [Unpacker; 2]) -> Option<bool> {
    let [old, new] = [packs[0].find_asset(name)?, packs[1].find_asset(name)?];
    if (old.encoding() == Encoding::Streamed) != (new.encoding() == Encoding::Streamed) {
        return sound_alike([packs[0].sound(name).ok()?, packs[1].sound(name).ok()?]);
    }
    if old.encoding() == Encoding::Compressed || new.encoding() == Encoding::Compressed {
        return have_same_plain_bytes([old, new]);
    }
    if old.encoding() != Encoding::Atlas {
        let is_parsed = old.kind() == new.kind() && matches!(old.kind(), Kind::Level | Kind::Map);
        let map = packs[0].map(name).unwrap_or(pack_runtime::Map::from_payload(&[]));
        return Some(is_parsed && have_same_contents(old.stored_bytes().ok()?, map, new));
    }
    let mut look = |at: usize| {
        let sprite = packs[at].texture(name).ok()?;
        let (page, entry) = (sprite.page()?, sprite.asset().entry());
        let storage = (page.asset().name(), page.format().ok(), page.mip_count() > 1);
        Some((
            storage,
            entry.flags,
            entry.encoding,
            sprite.width(),
            sprite.pivot(),
            sprite.nine_slice(),
            unpackers[at].unpack(&sprite).ok()?,
        ))
    };
    Some(look(0)? == look(1)?)
}

/// The packer's and the game's Vorbis codecs may round a sample differently.
fn sound_alike(sounds: [Sound; 2]) -> Option<bool> {
    let [old, new] = sounds.map(|it| (it.channels(), it.sample_rate(), it.frames(), it.loop_range()));
    if old != new {
        return Some(false);
    }
    let mut streams = [sounds[0].stream().ok()?, sounds[1].stream().ok()?];
    let mut buffers = [(); 2].map(|()| vec![0; 1024 * usize::from(sounds[0].channels())]);
    loop {
        let [old, new] = [0, 1].map(|at| streams[at].read(&mut buffers[at]).ok());
        let mut pairs = buffers[0][..old?].iter().zip(&buffers[1]);
        let is_alike = old == new && pairs.all(|(old, new)| old.abs_diff(*new) <= 1);
        if !is_alike || old == Some(0) {
            return Some(is_alike);
        }
    }
}

/// Compression changes nothing that the game gets.
fn have_same_plain_bytes(assets: [Asset; 2]) -> Option<bool> {
    let [old, new] = assets.map(|asset| {
        let bytes = match asset.view().ok()? {
            View::Texture(texture) => texture.unpack_mips().ok()?,
            _ => asset.open().ok()?.as_slice().to_vec(),
        };
        // A record is longer in a file where some other record needs it to be.
        let info = asset.info_bytes().iter().rev().skip_while(|&&byte| byte == 0);
        Some((asset.kind(), asset.entry().flags, Vec::from_iter(info), bytes))
    });
    Some(old? == new?)
}

fn row<'a>(change: &'a AssetChange, old: &Pack, new: &Pack) -> Row<'a> {
    let size =
        |pack: &Pack| match pack.find_asset(&change.name).filter(|asset| asset.kind() == change.kind)? {
            sprite if sprite.encoding() == Encoding::Atlas => {
                Some(pack.texture(sprite.index()).ok()?.unpacked_len().ok()? as u64)
            }
            asset => Some(asset.stored_size()),
        };
    Row { name: &change.name, kind: change.kind.as_str(), old_size: size(old), new_size: size(new) }
}
