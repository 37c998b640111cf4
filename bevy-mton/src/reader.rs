//! Bevy's default asset source, read from the pack.

use std::io;
use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll};

use bevy::asset::io::{
    AssetReader, AssetReaderError, PathStream, Reader, ReaderNotSeekableError, SeekableReader, VecReader,
};
use bevy::asset::meta::META_FORMAT_VERSION;
use bevy::image::ImageLoader;
use bevy::prelude::*;
use bevy::tasks::futures_lite::io::{AssertAsync, AsyncRead, AsyncSeek};
use bevy::tasks::futures_lite::stream;
use pack_runtime::{Asset, Bytes, Kind};

use crate::files::{SharedFiles, label_of, name_of};
use crate::image::PackImageLoader;
use crate::parts::{FromPack, PartsLoader, WholeLoader};
use crate::sheet::SheetLoader;
use crate::{BakedFont, Level, Map, Strings, meta};

pub struct PackReader(pub SharedFiles);

/// Bytes that are borrowed from the map.
struct Lent(AssertAsync<Bytes>);

/// Stands for a file that was decoded when it was packed. This crate's loaders go to the pack instead.
struct Decoded(Kind);

impl AssetReader for PackReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<Box<dyn Reader>, AssetReaderError> {
        let files = self.0.get();
        let Some(asset) = files.find(&name_of(path)) else {
            warn!(
                "{} is not in the pack; if it is among the sources, set `others = \"blob\"` in pack.toml and build again",
                path.display()
            );
            return Err(AssetReaderError::NotFound(path.into()));
        };
        let lend = || asset.open().map_err(io::Error::other);
        Ok(match asset.kind() {
            Kind::Blob => Box::new(Lent(AssertAsync::new(lend()?))),
            #[cfg(feature = "audio")]
            Kind::Sound => {
                let file =
                    files.pack.sound(asset.index()).map_err(Into::into).and_then(crate::sound::as_file);
                Box::new(VecReader::new(file.map_err(|error| io::Error::other(error.to_string()))?))
            }
            kind => Box::new(Decoded(kind)),
        })
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        let (files, name) = (self.0.get(), name_of(path));
        let asset = files.find(&name);
        if let Some(loader) = asset.and_then(only_loader) {
            let meta = format!(
                "(meta_format_version: {META_FORMAT_VERSION:?}, asset: Load(loader: {loader:?}, settings: ()))"
            );
            return Ok(VecReader::new(meta.into()));
        }
        match meta::text(&files.pack, &name)? {
            Some(text) if !meta::is_ours_to_apply(&files.pack, &name, &text) => {
                // The two take the same settings.
                Ok(VecReader::new(
                    text.replace(ImageLoader::type_path(), PackImageLoader::type_path()).into(),
                ))
            }
            _ => Err(AssetReaderError::NotFound(path.into())),
        }
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        match self.is_directory(path).await? {
            true => Ok(Box::new(stream::iter(self.0.get().children(&name_of(path))))),
            false => Err(AssetReaderError::NotFound(path.into())),
        }
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        let (files, name) = (self.0.get(), name_of(path));
        match files.find(&name) {
            Some(_) => Ok(false),
            None if files.is_folder(&name) => Ok(true),
            None => Err(AssetReaderError::NotFound(path.into())),
        }
    }
}

/// A rule can make a sheet or a level of any file, so Bevy can't pick their loaders by extension.
fn only_loader(asset: Asset) -> Option<&'static str> {
    match (asset.kind(), label_of(&asset)) {
        (Kind::Sheet, _) => Some(SheetLoader::type_path()),
        (Kind::Level, label) => Some(loader_of::<Level>(label)),
        (Kind::Map, label) => Some(loader_of::<Map>(label)),
        (Kind::Strings, label) => Some(loader_of::<Strings>(label)),
        (Kind::Font, label) => Some(loader_of::<BakedFont>(label)),
        _ => None,
    }
}

fn loader_of<A: FromPack>(label: Option<&str>) -> &'static str {
    if label.is_some() { PartsLoader::<A>::type_path() } else { WholeLoader::<A>::type_path() }
}

impl AsyncRead for Lent {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut [u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_read(cx, buffer)
    }
}

impl AsyncSeek for Lent {
    fn poll_seek(mut self: Pin<&mut Self>, cx: &mut Context, to: io::SeekFrom) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_seek(cx, to)
    }
}

impl Reader for Lent {
    fn seekable(&mut self) -> Result<&mut dyn SeekableReader, ReaderNotSeekableError> {
        Ok(self)
    }
}

impl AsyncRead for Decoded {
    fn poll_read(self: Pin<&mut Self>, _: &mut Context, _: &mut [u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(Err(io::Error::other(format!(
            "the pack holds it as a {}, and not as a file; to load it this way, give it `kind = \"blob\"` in pack.toml",
            self.0
        ))))
    }
}

impl Reader for Decoded {
    fn seekable(&mut self) -> Result<&mut dyn SeekableReader, ReaderNotSeekableError> {
        Err(ReaderNotSeekableError)
    }
}
