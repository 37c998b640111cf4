//! Pictures whose Exif data says to show them turned or mirrored. They are packed as a viewer shows them.

use std::io::Write;

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

use super::picture::{Picture, with_capacity};
use super::product::{Form, Product};
use crate::diagnostic::{Failure, wrong_length};

/// The product of a picture whose pixels are stored as `stored` says.
pub fn product(stored: Picture, orientation: Option<Orientation>) -> Product {
    use Orientation::{NoTransforms, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut shown = Picture { comes_in_rows: false, extra_memory: stored.size() * 2, ..stored };
    match orientation {
        None | Some(NoTransforms) => return Product::new(Form::Picture(stored)),
        Some(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) => {
            (shown.width, shown.height) = (stored.height, stored.width);
        }
        Some(_) => {}
    }
    let mut product = Product::new(Form::Picture(shown));
    product.is_turned = true;
    product
}

/// `decode` writes the pixels as they are stored.
pub fn write(
    stored: Picture,
    orientation: Option<Orientation>,
    out: &mut dyn Write,
    decode: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let Some(orientation) = orientation.filter(|&it| it != Orientation::NoTransforms) else {
        return decode(out);
    };
    let mut pixels = with_capacity(stored.size())?;
    decode(&mut pixels)?;
    let pixels = RgbaImage::from_raw(stored.width, stored.height, pixels).ok_or_else(wrong_length)?;
    let mut picture = DynamicImage::from(pixels);
    picture.apply_orientation(orientation);
    Ok(out.write_all(picture.as_bytes())?)
}
