//! Where the bytes go, by kind and by folder.

use std::collections::{BTreeMap, HashSet};

use bytesize::ByteSize;
use maud::{Markup, html};
use pack_runtime::format::KINDS;
use pack_runtime::{Kind, Pack};

use crate::diagnostic::counted;

const MOST_ROWS: usize = 12;

/// Each label's count and bytes.
type Totals = BTreeMap<String, (usize, u64)>;

pub fn draw(pack: &Pack) -> Markup {
    let (mut kinds, mut folders, mut seen) = (Totals::new(), Totals::new(), HashSet::new());
    let common = common_folder(pack);
    for asset in KINDS.into_iter().flat_map(|kind| pack.entries(kind)) {
        let is_first_use = seen.insert((asset.offset(), asset.stored_size(), asset.crc32()));
        let (kind, folder) = match asset.kind() {
            Kind::Page => ("atlas pages".to_owned(), format!("(atlas {})", asset.name())),
            kind => (format!("{kind}s"), folder_of(asset.name(), common)),
        };
        for (count, bytes) in [kinds.entry(kind).or_default(), folders.entry(folder).or_default()] {
            (*count, *bytes) = (*count + 1, *bytes + if is_first_use { asset.stored_size() } else { 0 });
        }
    }
    let total: u64 = kinds.values().map(|(_, bytes)| bytes).sum();
    html! {
        section #sizes {
            h2 { "Where the bytes go" }
            p { (ByteSize(total)) " in " (counted(pack.assets().count(), "asset")) ". Duplicates count once, and sprites count in their atlas." }
            div { (table("Kind", kinds, total)) (table("Folder", folders, total)) }
        }
    }
}

/// The length of the folders that every name starts with, which tell nothing apart.
fn common_folder(pack: &Pack) -> usize {
    let first = pack.assets().next().map_or("", |asset| asset.name());
    let ends = first.match_indices('/').map(|(at, _)| at + 1);
    ends.take_while(|&end| pack.assets().all(|asset| asset.name().starts_with(&first[..end])))
        .last()
        .unwrap_or(0)
}

/// At most two levels below the common folder.
fn folder_of(name: &str, common: usize) -> String {
    let end = name[common..].match_indices('/').take(2).last().map_or(common, |(at, _)| common + at + 1);
    if end == 0 { "(top level)".to_owned() } else { name[..end].to_owned() }
}

fn table(heading: &str, totals: Totals, total: u64) -> Markup {
    let mut rows: Vec<_> = totals.into_iter().collect();
    rows.sort_by_key(|&(_, (_, bytes))| std::cmp::Reverse(bytes));
    if rows.len() > MOST_ROWS {
        let rest = rows.split_off(MOST_ROWS - 1);
        let sum = rest.iter().fold((0, 0), |(count, bytes), (_, it)| (count + it.0, bytes + it.1));
        rows.push((format!("({} more)", rest.len()), sum));
    }
    html! {
        table {
            tr { th { (heading) } th { "Count" } th { "Size" } th colspan="2" { "Share" } }
            @for (label, (count, bytes)) in rows {
                @let percent = format!("{:.1}", bytes as f64 * 100.0 / total.max(1) as f64);
                tr { td { (label) } td { (count) } td { (ByteSize(bytes)) } td { (percent) "%" } td { div.bar style={ "width:" (percent) "%" } {} } }
            }
        }
    }
}
