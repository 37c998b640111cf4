//! What a build says of a pack that is large.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::format::KINDS;

use crate::diagnostic::{Diagnostic, printable};
use crate::plan::Plan;

const LARGEST_NAMED: usize = 5;
/// A pack is far larger than its sources if it is this many times their size, and this many bytes more.
#[cfg(feature = "cli")]
const FAR_LARGER: (u64, u64) = (3, 2 << 20);

fn remedy(is_small: bool) -> &'static str {
    match is_small {
        false => "build with `--small` for the smallest pack that loses nothing",
        true => {
            "give JPEGs `kind = \"blob\"`, or lose some detail by `scale` on pictures and `quality` on streamed sounds"
        }
    }
}

/// It is no warning, since a raw pack is the quickest to build and to load.
#[cfg(feature = "cli")]
pub fn note(pack: u64, sources: u64, is_small: bool) -> Option<String> {
    let (times, margin) = FAR_LARGER;
    (pack > sources.saturating_mul(times) && pack > sources + margin).then(|| {
        let times = pack / sources.max(1);
        format!("note: the pack is {times} times the size of its sources; {}", remedy(is_small))
    })
}

/// `sizes` are those of the plan's payloads.
pub fn over_budget(
    plan: &Plan,
    sizes: &[u64],
    [size, most]: [u64; 2],
    is_small: bool,
    path: &Path,
) -> Diagnostic {
    let (mut assets, mut kinds, mut is_counted) = (Vec::new(), BTreeMap::new(), vec![false; sizes.len()]);
    for (kind, records) in KINDS.into_iter().zip(&plan.records) {
        for record in records.iter().filter(|record| record.sprite.is_none()) {
            let payload = plan.payload_of_key[&record.key];
            if !std::mem::replace(&mut is_counted[payload], true) {
                assets.push((sizes[payload], format!("{kind} `{}`", printable(record.name))));
                *kinds.entry(kind).or_insert(0) += sizes[payload];
            }
        }
    }
    let table = (size - sizes.iter().sum::<u64>(), "names and tables".to_owned());
    let kinds =
        kinds.into_iter().map(|(kind, size)| (size, format!("{}s", kind.as_str().trim_end_matches('s'))));
    let largest = |mut parts: Vec<(u64, String)>| {
        parts.sort_by_key(|(size, _)| Reverse(*size));
        let named =
            parts.iter().take(LARGEST_NAMED).map(|(size, name)| format!("{name} ({})", ByteSize(*size)));
        Vec::from_iter(named).join(", ")
    };
    let message = format!(
        "the pack would be {}, which is {} over `--max-size`; that goes to {}",
        ByteSize(size),
        ByteSize(size - most),
        largest(kinds.chain([table]).collect()),
    );
    let help = format!("the largest are {}. Leave something out, or {}", largest(assets), remedy(is_small));
    Diagnostic::error(message).with_help(help).in_file(path)
}
