use std::fmt::Write;

use maud::{Markup, html};
use pack_runtime::{Encoding, Sound};

const COLUMNS: u64 = 160;
const HALF_HEIGHT: i32 = 32;
const BLOCK_FRAMES: u64 = 4096;

/// Each column spans its lowest and highest sample. Of a streamed sound, only each column's start is decoded.
pub fn draw(sound: Sound) -> pack_runtime::Result<Markup> {
    let (mut stream, channels, frames) = (sound.stream()?, usize::from(sound.channels()), sound.frames());
    let frame_at = |column: u64| (u128::from(frames) * u128::from(column) / u128::from(COLUMNS)) as u64;
    let (mut path, mut block) = (String::new(), Vec::new());
    for column in 0..COLUMNS {
        let (start, end) = (frame_at(column), frame_at(column + 1));
        let samples = if sound.asset().encoding() == Encoding::Raw {
            &sound.samples()?[start as usize * channels..end as usize * channels]
        } else {
            block.resize((end - start).min(BLOCK_FRAMES) as usize * channels, 0);
            stream.seek(start).and_then(|()| stream.read(&mut block))?;
            &block
        };
        let y = |sample: Option<&i16>| HALF_HEIGHT - i32::from(*sample.unwrap_or(&0)) * HALF_HEIGHT / 32768;
        let (top, bottom) = (y(samples.iter().max()), y(samples.iter().min()));
        let _ = write!(path, "M{column}.5 {top}v{}", (bottom - top).max(1));
    }
    let x = |frame: u64| (frame as f64 / frames as f64 * COLUMNS as f64 * 10.0).round() / 10.0;
    Ok(html! {
        svg.wave viewBox={ "0 0 " (COLUMNS) " " (HALF_HEIGHT * 2) } preserveAspectRatio="none" {
            @if let Some(range) = sound.loop_range() {
                rect.loop x=(x(range.start)) y="-2" width=(x(range.end - range.start)) height=(HALF_HEIGHT * 2 + 4) {}
            }
            path d=(path) {}
        }
    })
}
