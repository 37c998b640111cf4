//! Loaders for the assets that stay in the pack, whether one is a whole file or a part of one.

use std::marker::PhantomData;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use pack_runtime::Pack;

use crate::files::{SharedFiles, label_of, name_of};

/// The levels, maps, languages or sizes of one file, in their order. Each is also at `file#part`.
#[derive(Asset, TypePath, Debug, Deref)]
pub struct Parts<A: Asset>(#[dependency] Vec<Handle<A>>);

pub trait FromPack: Asset + Sized {
    fn from_pack(pack: &Pack, name: &str, context: &mut LoadContext) -> Result<Self>;
}

#[derive(TypePath)]
pub struct WholeLoader<A>(SharedFiles, PhantomData<A>);

#[derive(TypePath)]
pub struct PartsLoader<A>(SharedFiles, PhantomData<A>);

impl<A> WholeLoader<A> {
    pub fn new(files: SharedFiles) -> Self {
        Self(files, PhantomData)
    }
}

impl<A> PartsLoader<A> {
    pub fn new(files: SharedFiles) -> Self {
        Self(files, PhantomData)
    }
}

impl<A: FromPack> AssetLoader for WholeLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<A> {
        A::from_pack(&self.0.get().pack, &name_of(context.path().path()), context)
    }
}

impl<A: FromPack> AssetLoader for PartsLoader<A> {
    type Asset = Parts<A>;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Parts<A>> {
        let (files, file) = (self.0.get(), name_of(context.path().path()));
        let mut handles = Vec::new();
        for part in files.parts_of(&file) {
            let label = label_of(&part).unwrap_or_default().to_owned();
            handles
                .push(context.labeled_asset_scope(label, |it| A::from_pack(&files.pack, part.name(), it))?);
        }
        if handles.is_empty() {
            return Err(
                format!("the pack has nothing named {file}#…; `packer list` shows what it has").into()
            );
        }
        Ok(Parts(handles))
    }
}
