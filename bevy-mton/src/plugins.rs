//! Putting the source and the loaders in their places among Bevy's plugins.

use std::collections::BTreeSet;
use std::path::Path;

use bevy::app::PluginGroupBuilder;
use bevy::asset::io::AssetSourceId;
use bevy::asset::{AssetLoader, AssetMetaCheck};
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats, TextureAtlasPlugin};
use bevy::log::tracing::subscriber;
use bevy::prelude::*;
use pack_runtime::{Kind, Pack, Stack};

use crate::files::PAGE_EXTENSION;
use crate::image::{ImageMaker, PackImageLoader};
use crate::parts::{FromPack, PartsLoader, WholeLoader};
use crate::picture::PictureLoader;
use crate::sheet::SheetLoader;
use crate::{DrawSystems, Level, Map, Packs, Parts, Picture, Sheet, drawing, packs};

/// Bevy's plugins, with the `assets` folder replaced by a pack or a stack.
///
/// It wraps them because the source must come before Bevy's `AssetPlugin`, and the loaders after it.
pub struct MtonPlugins(PluginGroupBuilder);

struct SourcePlugin(Stack);

struct LoaderPlugin;

impl MtonPlugins {
    /// Takes `DefaultPlugins`, or any group that has an `AssetPlugin` and an `ImagePlugin`.
    ///
    /// # Panics
    ///
    /// If the group has no `AssetPlugin`.
    pub fn new(plugins: impl PluginGroup, packs: impl Into<Stack>) -> Self {
        Self(plugins.build().add_before::<AssetPlugin>(SourcePlugin(packs.into())).add(LoaderPlugin))
    }
}

impl PluginGroup for MtonPlugins {
    fn build(self) -> PluginGroupBuilder {
        self.0
    }
}

impl Plugin for SourcePlugin {
    fn build(&self, app: &mut App) {
        let packs = Packs::new(self.0.clone());
        app.register_asset_source(AssetSourceId::Default, packs.source()).insert_resource(packs);
    }
}

impl Plugin for LoaderPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<TextureAtlasPlugin>() {
            app.add_plugins(TextureAtlasPlugin);
        }
        app.world_mut().resource_mut::<Packs>().start_watching();
        let files = app.world().resource::<Packs>().files.clone();
        let pack = files.get().pack.clone();

        // Bevy warns when a second loader takes an extension. This one hands Bevy's own whatever isn't in the pack.
        let mut pictures = extensions(&pack, Kind::Texture, "png jpg jpeg webp tga bmp gif qoi");
        pictures.push(PAGE_EXTENSION);
        subscriber::with_default(subscriber::NoSubscriber::new(), || {
            app.preregister_asset_loader::<PackImageLoader>(&pictures);
        });

        // The reader names these loaders in `.meta` files of its own making, unless Bevy doesn't look for any.
        let reads_meta = |plugin: &&AssetPlugin| matches!(plugin.meta_check, AssetMetaCheck::Always);
        let by_meta = app.get_added_plugins::<AssetPlugin>().iter().all(reads_meta);
        let claim = |kind, usual| if by_meta { Vec::new() } else { extensions(&pack, kind, usual) };
        let mut sheets = claim(Kind::Sheet, "aseprite ase");
        sheets.retain(|extension| !pictures.contains(extension));
        let (whole_maps, map_parts) = claim(Kind::Map, "tmx tmj ldtk").iter().partition(|it| **it != "ldtk");

        app.init_asset::<Sheet>().preregister_asset_loader::<SheetLoader>(&sheets);
        app.init_asset::<Picture>().register_asset_loader(PictureLoader(files.clone()));
        add_kind::<Level>(app, Vec::new(), claim(Kind::Level, "lvl xsb sok slc"));
        add_kind::<Map>(app, whole_maps, map_parts);
        add_kind::<crate::Strings>(app, Vec::new(), Vec::new());
        add_kind::<crate::BakedFont>(app, Vec::new(), Vec::new());
        #[cfg(feature = "audio")]
        add_sounds(app, &pack, files);

        app.add_systems(First, packs::follow).add_systems(
            PostUpdate,
            (drawing::draw, drawing::animate)
                .chain()
                .in_set(DrawSystems)
                .before(bevy::camera::visibility::VisibilitySystems::CalculateBounds),
        );
    }

    /// By now the renderer has said which block formats the GPU takes.
    fn finish(&self, app: &mut App) {
        let support = app.world().get_resource::<CompressedImageFormatSupport>();
        let maker = ImageMaker::new(support.map_or(CompressedImageFormats::NONE, |support| support.0));
        let files = app.world().resource::<Packs>().files.clone();
        let meta_check =
            app.get_added_plugins::<AssetPlugin>().first().map_or_else(default, |it| it.meta_check.clone());
        app.register_asset_loader(PackImageLoader { files: files.clone(), maker: maker.clone(), meta_check })
            .register_asset_loader(SheetLoader { files, maker: maker.clone() })
            .add_systems(Last, move |time: Res<Time<Real>>| maker.forget_idle_pages(time.elapsed()));
    }
}

#[cfg(feature = "audio")]
fn add_sounds(app: &mut App, pack: &Pack, files: crate::files::SharedFiles) {
    use bevy::audio::{AddAudioSource, AudioLoader};

    app.add_audio_source::<crate::LoopingSound>()
        .register_asset_loader(WholeLoader::<crate::LoopingSound>::new(files));
    // The reader gives every sound as a WAV or an Ogg, whatever its name says.
    let mut unclaimed = extensions(pack, Kind::Sound, "flac mp3");
    unclaimed.retain(|extension| !AudioLoader.extensions().contains(extension));
    add_loader(app, AudioLoader, &unclaimed);
}

fn add_kind<A: FromPack>(app: &mut App, whole: Vec<&str>, parts: Vec<&str>) {
    let files = app.world().resource::<Packs>().files.clone();
    app.init_asset::<A>().init_asset::<Parts<A>>();
    add_loader(app, WholeLoader::<A>::new(files.clone()), &whole);
    add_loader(app, PartsLoader::<A>::new(files), &parts);
}

fn add_loader<L: AssetLoader>(app: &mut App, loader: L, extensions: &[&str]) {
    app.preregister_asset_loader::<L>(extensions).register_asset_loader(loader);
}

/// The usual ones for a kind, and those that its files have in this pack.
fn extensions<'a>(pack: &'a Pack, kind: Kind, usual: &'a str) -> Vec<&'a str> {
    let files = pack.assets().filter(|asset| asset.kind() == kind);
    // A sheet's frames are textures, but its file is no picture.
    let files = files.filter(|asset| kind != Kind::Texture || asset.file() == asset.name());
    let found = files.filter_map(|asset| Path::new(asset.file()).extension()?.to_str());
    found.chain(usual.split(' ')).collect::<BTreeSet<_>>().into_iter().collect()
}
