//! A Rust constant for each asset's index.

use std::fmt::Write;

use heck::ToPascalCase;
use pack_runtime::format::NAMED_KINDS;
use pack_runtime::{IdCheck, Kind, Pack};

use super::constants::{self, ALLOW, Constant, rust_string};
use super::members::members;

pub fn generate(pack: &Pack) -> String {
    let (mut modules, mut check) = (String::new(), id_check(pack));
    // A slice has a key, but no id.
    for group in constants::groups(&members(pack, &[])).into_iter().filter(|it| it.noun != "slice") {
        let id_type = format!("::pack_runtime::{}Id", group.noun.to_pascal_case());
        modules += &group.rust_module(|Constant { identifier, asset, part }| {
            let (name, value) = match part {
                Some(name) => (
                    format!("{}#{name}", asset.name),
                    format!(
                        "::pack_runtime::SheetId::new({}), {}",
                        asset.index.unwrap_or_default(),
                        rust_string(name)
                    ),
                ),
                None => (asset.name.to_owned(), asset.index.unwrap_or_default().to_string()),
            };
            format!(
                "// {}\n    pub const {identifier}: {id_type} = {id_type}::new({value});",
                rust_string(&name)
            )
        });
        if group.noun == "animation" {
            let paths: String = group
                .constants
                .iter()
                .map(|it| format!("        animations::{},\n", it.identifier))
                .collect();
            let _ = write!(check, ".with_animations(&[\n{paths}    ])");
        }
    }
    format!(
        "// Written by `packer build --emit-rust`. Do not edit.\n\n\
         /// Fails unless the constants in this file are right for `pack`.\n{ALLOW}\n\
         pub fn check(pack: &::pack_runtime::Pack) -> ::pack_runtime::Result<()> {{\n    \
         pack.check_ids(&{check})\n}}\n{modules}"
    )
}

/// The base's names are covered by one hash. Those that an overlay brings are spelt out, since another
/// overlay on the same base may give their indexes to other assets.
fn id_check(pack: &Pack) -> String {
    let path = |kind: Kind| format!("::pack_runtime::Kind::{}", kind.as_str().to_pascal_case());
    let (counts, hash) = IdCheck::arguments_for::<{ NAMED_KINDS.len() }>(pack);
    let present = NAMED_KINDS.into_iter().zip(counts).filter(|&(_, count)| count > 0);
    let counts: Vec<String> = present.map(|(kind, count)| format!("({}, {count})", path(kind))).collect();
    let mut text = format!("::pack_runtime::IdCheck::of_kinds(&[{}], {hash:#018x})", counts.join(", "));

    let (base, mut patched) = (pack.without_overlay(), String::new());
    for asset in pack.assets() {
        let before = base.find_asset(asset.name()).map(|before| (before.kind(), before.index()));
        if before != Some((asset.kind(), asset.index())) {
            let name = asset.id().unwrap_or(asset.name());
            let _ = writeln!(
                patched,
                "        ({}, {}, \"{}\"),",
                path(asset.kind()),
                asset.index(),
                name.escape_default()
            );
        }
    }
    if !patched.is_empty() {
        let _ = write!(text, ".with_patched(&[\n{patched}    ])");
    }
    text
}
