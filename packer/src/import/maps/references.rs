//! Warns of the objects that a map's properties refer to, and that are gone. The editors leave such references behind.

use pack_runtime::{Property, Value};

use super::files::Files;
use super::finish::Finished;
use super::node::point;
use crate::diagnostic::Diagnostic;
use crate::source::text::TextFile;

impl Finished {
    /// `exists_in` tells whether another map, given by name, has an object.
    pub fn check_references(
        &self,
        file: &TextFile,
        files: &mut Files,
        exists_in: impl Fn(&str, &str) -> bool,
    ) {
        let (map, places) = (self.map.as_map(), &self.places);
        let is_gone = |value: Value| match value {
            Value::Ref(id) => !places.ids.contains(id),
            Value::RemoteRef { map, id } => !exists_in(map, id),
            _ => false,
        };
        let mut check = |properties: &mut dyn Iterator<Item = Property>,
                         at: usize,
                         owner: &dyn Fn() -> String| {
            for (name, id) in properties.filter_map(|it| Some((it.name(), first_that(it.value(), &is_gone)?)))
            {
                files.warn(|| {
                    let message = format!("`{name}` of {} refers to the object {id}, which is gone", owner());
                    let help = "choose another object for it in the editor, or unset it";
                    point(file, at, Diagnostic::warning(message).with_help(help))
                });
            }
        };
        check(&mut map.properties(), places.map, &|| "the map".to_owned());
        for (group, &at) in map.groups().zip(&places.groups) {
            check(&mut group.properties(), at, &|| format!("the group `{}`", group.name()));
        }
        let mut object_places = places.objects.iter();
        for (layer, &at) in map.layers().zip(&places.layers) {
            check(&mut layer.properties(), at, &|| format!("the layer `{}`", layer.name()));
            for (object, &at) in layer.objects().zip(&mut object_places) {
                let owner = || format!("the object {} in the layer `{}`", object.id(), layer.name());
                // What it takes from its tile refers to that tile's shapes.
                let is_own = |it: &Property| {
                    object.tile().is_none_or(|(tile, _)| {
                        !is_gone(it.value()) || tile.property(it.name()) != Some(it.value())
                    })
                };
                check(&mut object.properties().filter(is_own), at, &owner);
            }
        }
    }
}

/// The text of the first value in this one that passes the test.
fn first_that<'a>(value: Value<'a>, test: &dyn Fn(Value) -> bool) -> Option<&'a str> {
    if test(value) { value.as_str() } else { value.inner().find_map(|(_, inner)| first_that(inner, test)) }
}
