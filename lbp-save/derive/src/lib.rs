//! The derive macro of `lbp-save`. Use it through that crate.

mod attributes;
mod blanks;
mod bounds;
mod expand;
mod model;
mod names;

use proc_macro::TokenStream;
use syn::{DeriveInput, Path, parse_macro_input, parse_quote};

/// Makes a struct or an enum saveable. It needs `Default`, or else `#[save(no_default)]`.
///
/// A struct's named fields are saved only if marked with `#[save]` or `#[save(…)]`. The fields of
/// tuple structs and of variants are saved unless skipped. Variants are matched by name.
///
/// | on | attribute | means |
/// |---|---|---|
/// | the type | `tagged` | match fields by a hash of their name, not by order and version |
/// | the type | `all` | save every field that is not skipped |
/// | the type | `no_default` | it has no `Default`; it becomes a `Value`, though not a `Save` |
/// | the type | `crate = path` | where the library is, if the dependency is renamed |
/// | a field | `since = 2` | the data version that added it |
/// | a field | `skip` | not saved |
/// | a field | `default = expression` | its value when the save lacks it |
/// | a field | `with = module` | save it by the module's `to_saved` and `from_saved` |
/// | a field | `serde` | save it by serde; needs the cargo feature `serde` |
/// | a field or variant | `alias = "old"` | a former name; may repeat |
/// | a field | `removed(name: Type, 1..3)` | a field that stood before this one in versions 1 and 2 |
/// | a struct or variant | `removed(name: Type, 1..3)` | likewise, after the last field |
///
/// After its versions, `removed` takes `alias = "old"`, and `convert = function`: a
/// `fn(&mut Self, Type)` that gets the old value once the other fields are loaded.
///
/// ```
/// use lbp_save::Save;
///
/// #[derive(Save, Default)]
/// struct Hero {
///     #[save(alias = "title")]
///     name: String,
///     #[save(removed(hearts: u8, 1..2, convert = Self::set_hearts), since = 2)]
///     health: f32,
///     sprite: u32,
/// }
///
/// impl Hero {
///     fn set_hearts(&mut self, hearts: u8) {
///         self.health = f32::from(hearts) * 20.0;
///     }
/// }
/// ```
///
/// A `with` module turns any type into a saveable one and back:
///
/// ```
/// use std::rc::Rc;
///
/// use lbp_save::Save;
///
/// mod shared_tiles {
///     pub fn to_saved(tiles: &[u8]) -> Vec<u8> {
///         tiles.to_vec()
///     }
///
///     pub fn from_saved(saved: Vec<u8>) -> lbp_save::Result<std::rc::Rc<[u8]>> {
///         Ok(saved.into())
///     }
/// }
///
/// #[derive(Save, Default)]
/// struct Room {
///     #[save(with = shared_tiles)]
///     tiles: Rc<[u8]>,
/// }
/// ```
#[proc_macro_derive(Save, attributes(save))]
pub fn derive_save(input: TokenStream) -> TokenStream {
    derive(input, parse_quote!(::lbp_save))
}

/// Makes a struct or an enum saveable. It needs `Default`, or else `#[save(no_default)]`.
///
/// This is `lbp_save::Save`, with the same attributes, for a crate that reaches the library as
/// `pack_runtime::save`.
// A derive cannot see the path it was imported by, so each path has a derive of its own.
#[proc_macro_derive(RuntimeSave, attributes(save))]
pub fn derive_runtime_save(input: TokenStream) -> TokenStream {
    derive(input, parse_quote!(::pack_runtime::save))
}

fn derive(input: TokenStream, library: Path) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    model::Model::new(&input, library)
        .map_or_else(syn::Error::into_compile_error, |model| expand::implementation(&model))
        .into()
}
