//! Makes sure that each map's id, present or former, is no other map's or level's. Saves keep them in one list.

use std::collections::HashMap;

use levels_text::limits::MAX_DIAGNOSTICS;

use crate::diagnostic::Diagnostic;
use crate::import::product::Product;
use crate::import::source::Source;

pub fn clashes<'a>(products: impl Iterator<Item = (&'a Source, &'a Product)> + Clone) -> Vec<Diagnostic> {
    let name = |(source, product): (&'a Source, &'a Product)| product.name.as_deref().unwrap_or(&source.name);
    let (mut owners, mut errors) = (HashMap::new(), Vec::new());
    let mut report = |id: &str, (source, map): (&Source, &str), other: &str| {
        if errors.len() < MAX_DIAGNOSTICS {
            let help = "saves go by id, so rename one, give the map a string property `mton_id`, or leave a copy or a \
                        backup out with a rule that has `kind = \"ignore\"`";
            let error =
                Diagnostic::error(format!("the id `{id}` of the map `{map}` is also that of `{other}`"));
            errors.push(error.with_help(help).in_file(&source.path));
        }
    };
    for found @ (source, product) in products.clone() {
        let Some(map) = product.form.map() else { continue };
        for id in [map.id()].into_iter().chain(map.former_ids()) {
            if let Some((_, first)) = owners.insert(id, (source, name(found))) {
                report(id, (source, name(found)), first);
            }
        }
    }
    for found in products.take_while(|_| !owners.is_empty()) {
        let Some(level) = found.1.form.level() else { continue };
        for id in [level.view().id()].into_iter().chain(level.view().former_ids()) {
            owners.get(id).into_iter().for_each(|&map| report(id, map, name(found)));
        }
    }
    errors
}
