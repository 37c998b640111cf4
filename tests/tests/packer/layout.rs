//! The packer's own source: imports point one way, and the manual shows a real importer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use mton_tests::repository;

/// Each may use only those before it.
const LAYERS: [&str; 18] = [
    "limits",
    "diagnostic",
    "workers",
    "source",
    "cache",
    "config",
    "import",
    "process",
    "survey",
    "plan",
    "write",
    "output",
    "players",
    "build",
    "inspect",
    "watch",
    "cli",
    "fuzzing",
];

type Module = Vec<String>;

fn read_modules(folder: &Path, path: &[String], modules: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = [path, &[name.clone()][..usize::from(name != "mod")]].concat();
        if entry.is_dir() {
            read_modules(&entry, &module, modules);
        } else if entry.extension().is_some_and(|it| it == "rs") && !["lib", "main"].contains(&&*name) {
            let text = fs::read_to_string(entry).unwrap();
            let code = text.split("\nmod tests {").next().unwrap().lines().filter(|line| {
                // An indented `super` is the file's own module.
                !line.trim().starts_with("//") && !line.starts_with("    use super::")
            });
            modules.insert(module, code.collect());
        }
    }
}

/// The modules that this one's `crate::` and `super::` paths lead to, and its own children.
fn used_by(module: &Module, modules: &BTreeMap<Module, String>) -> Vec<Module> {
    let mut used: Vec<Module> =
        modules.keys().filter(|it| it.split_last().unwrap().1 == module).cloned().collect();
    for (word, start) in [("crate::", &module[..0]), ("super::", &module[..module.len() - 1])] {
        for rest in modules[module].split(word).skip(1) {
            let (path, rest) =
                rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
            let group = rest.strip_prefix('{').map_or("", |rest| rest.split('}').next().unwrap());
            for leaf in group.split(',').map(str::trim).filter(|leaf| group.is_empty() || !leaf.is_empty()) {
                let mut target = start.to_vec();
                target.extend(format!("{path}{leaf}").split("::").map(str::to_owned));
                while !modules.contains_key(&target) {
                    assert!(target.pop().is_some(), "{module:?} takes `{path}{leaf}` from the crate's root");
                }
                used.push(target);
            }
        }
    }
    used
}

#[test]
fn imports_point_down_and_make_no_cycle() {
    let mut modules = BTreeMap::new();
    read_modules(&repository("packer/src"), &[], &mut modules);
    let mut waiting: BTreeMap<&Module, Vec<Module>> =
        modules.keys().map(|it| (it, used_by(it, &modules))).collect();
    let layer = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, used) in &waiting {
        used.iter().for_each(|used| assert!(layer(used) <= layer(module), "{module:?} uses {used:?}"));
    }
    while let Some((&free, _)) =
        waiting.iter().find(|(_, used)| used.iter().all(|it| !waiting.contains_key(it)))
    {
        waiting.remove(free);
    }
    while let Some(&unused) =
        waiting.keys().find(|&&module| !waiting.values().any(|used| used.contains(module)))
    {
        waiting.remove(unused);
    }
    assert!(modules.len() > 50 && waiting.is_empty(), "there is a cycle among {:?}", waiting.keys());
}
