//! Sounds and streams.

use pack_runtime::{Sound, Stream};

use crate::asset::{fetch, mton_key};
use crate::boundary::*;

#[repr(C)]
pub struct mton_sound {
    /// Interleaved.
    samples: *const i16,
    frames: u64,
    /// The loop's first frame, and the one after its last. Both are 0 if it has none.
    loop_start: u64,
    loop_end: u64,
    sample_rate: u32,
    channels: u32,
    index: u32,
}

impl From<Sound<'_>> for mton_sound {
    fn from(sound: Sound<'_>) -> Self {
        let range = sound.loop_range().unwrap_or_default();
        Self {
            samples: std::ptr::null(),
            frames: sound.frames(),
            loop_start: range.start,
            loop_end: range.end,
            sample_rate: sound.sample_rate(),
            channels: sound.channels().into(),
            index: sound.index().get(),
        }
    }
}

/// A streamed sound is decoded whole by the first call, and the pack keeps the result. For music, use
/// mton_sound_describe() and mton_stream_open().
#[unsafe(no_mangle)]
pub extern "C" fn mton_sound_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_sound>,
    size: usize,
) -> mton_status {
    guard(|| {
        let sound = fetch!(pack, sound, key);
        out.put(size, mton_sound { samples: sound.samples()?.as_ptr(), ..sound.into() })
    })
}

/// As mton_sound_get(), but `samples` is null, and nothing is decoded.
#[unsafe(no_mangle)]
pub extern "C" fn mton_sound_describe(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_sound>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, fetch!(pack, sound, key).into()))
}

/// A streamed sound as an Ogg file, for an audio library that decodes for itself.
#[unsafe(no_mangle)]
pub extern "C" fn mton_sound_to_ogg(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<*mut mton_bytes>,
) -> mton_status {
    guard(|| out.create(|| Ok(mton_bytes(Box::new(fetch!(pack, sound, key).to_ogg()?)))))
}

/// Plays any sound. It keeps its files open, so it may outlast its pack and move to the audio thread.
pub struct mton_stream(Stream);

#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_open(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<*mut mton_stream>,
) -> mton_status {
    guard(|| out.create(|| Ok(mton_stream(fetch!(pack, sound, key).stream()?))))
}

/// Fills `length` samples, a whole number of frames. Past the sound's end they are silent, and `filled`, which may be
/// null, doesn't count them.
#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_read(
    stream: Option<&mut mton_stream>,
    mut buffer: Out<i16>,
    length: usize,
    filled: Out<usize>,
) -> mton_status {
    guard(|| {
        filled.offer(0);
        let buffer = buffer.buffer(length)?;
        filled.offer(need(stream, "stream")?.0.read(buffer)?);
        Ok(())
    })
}

/// As mton_stream_read(), from -1 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_read_f32(
    stream: Option<&mut mton_stream>,
    mut buffer: Out<f32>,
    length: usize,
    filled: Out<usize>,
) -> mton_status {
    guard(|| {
        filled.offer(0);
        let buffer = buffer.buffer(length)?;
        filled.offer(need(stream, "stream")?.0.read_f32(buffer)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_seek(stream: Option<&mut mton_stream>, frame: u64) -> mton_status {
    guard(|| Ok(need(stream, "stream")?.0.seek(frame)?))
}

/// The next frame that will be read.
#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_position(stream: Option<&mton_stream>, frame: Out<u64>) -> mton_status {
    guard(|| frame.set(need(stream, "stream")?.0.position()))
}

/// Repeats its loop, or all of a sound that has none.
#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_set_looping(stream: Option<&mut mton_stream>, looping: bool) -> mton_status {
    guard(|| {
        need(stream, "stream")?.0.set_looping(looping);
        Ok(())
    })
}

/// Takes another loop, which ends before the frame `end`.
#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_set_loop(
    stream: Option<&mut mton_stream>,
    start: u64,
    end: u64,
) -> mton_status {
    guard(|| Ok(need(stream, "stream")?.0.set_loop_range(start..end)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_stream_close(stream: Option<Box<mton_stream>>) {
    close(stream);
}
