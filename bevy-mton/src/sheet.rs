//! Sheets, and the frame to show at a time.

use std::time::Duration;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, UntypedAssetId, VisitAssetDependencies};
use bevy::prelude::*;
use pack_runtime::{Pack, SheetId};

use crate::Picture;
use crate::files::{SharedFiles, name_of};
use crate::image::ImageMaker;
use crate::picture::load_holder;

/// An Aseprite file, or a picture that a rule cuts into frames. Play it with [`Animated`](crate::Animated).
#[derive(TypePath, Clone, Debug)]
pub struct Sheet {
    pack: Pack,
    index: SheetId,
    frames: Vec<Picture>,
    layout: Handle<TextureAtlasLayout>,
}

#[derive(TypePath)]
pub struct SheetLoader {
    pub files: SharedFiles,
    pub maker: ImageMaker,
}

impl Sheet {
    /// Its animations, slices and timing.
    pub fn get(&self) -> pack_runtime::Sheet<'_> {
        self.pack.sheet(self.index).expect("loading fetched it from this same pack")
    }

    /// Its frames, in order.
    pub fn frames(&self) -> &[Picture] {
        &self.frames
    }

    /// Each frame's rectangle in its own [image](Picture::image). Frames that share an atlas page share that image.
    pub fn layout(&self) -> &Handle<TextureAtlasLayout> {
        &self.layout
    }

    /// With no animation, all the frames play.
    pub(crate) fn frame_at(&self, animation: Option<&str>, elapsed: Duration) -> pack_runtime::Result<usize> {
        let frame = match animation {
            Some(name) => self.get().animation(name)?.frame_at(elapsed),
            None => self.get().frame_at(elapsed),
        };
        Ok(frame.number() as usize)
    }
}

impl Asset for Sheet {}

impl VisitAssetDependencies for Sheet {
    fn visit_dependencies(&self, visit: &mut impl FnMut(UntypedAssetId)) {
        self.frames.iter().for_each(|frame| frame.visit_dependencies(visit));
    }
}

impl AssetLoader for SheetLoader {
    type Asset = Sheet;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Sheet> {
        let pack = self.files.get().pack.clone();
        let sheet = pack.sheet(name_of(context.path().path()).as_str())?;
        let (mut frames, mut size) = (Vec::new(), UVec2::ZERO);
        for frame in sheet.frames() {
            let texture = frame.texture()?;
            let (image, image_size) = match texture.page() {
                Some(page) => (load_holder(texture, context), UVec2::new(page.width(), page.height())),
                None => {
                    let image = self.maker.texture(texture, &default())?;
                    let size = image.size();
                    (context.add_labeled_asset(frame.number().to_string(), image), size)
                }
            };
            size = size.max(image_size);
            frames.push(Picture::new(texture, image));
        }
        let layout = TextureAtlasLayout { size, textures: frames.iter().map(|frame| frame.rect).collect() };
        let (index, layout) = (sheet.index(), context.add_labeled_asset("layout", layout));
        Ok(Sheet { pack, index, frames, layout })
    }
}
