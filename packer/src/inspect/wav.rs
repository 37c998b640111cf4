//! A sound as a 16-bit WAV that the packer reads back the same, loop and channel order included.

use std::io::Write;

use pack_runtime::Sound;
use zerocopy::IntoBytes;

use crate::diagnostic::Failure;
use crate::import::speakers;

const PCM_GUID_TAIL: &[u8] = b"\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71";

pub fn write(sound: Sound, out: &mut dyn Write) -> Result<(), Failure> {
    let layout = speakers::layout(sound.channels());
    let mut chunks = chunk(b"fmt ", &format(sound, layout.map(|(mask, _)| mask)));
    if let Some(range) = sound.loop_range().filter(|range| range.end <= u32::MAX.into()) {
        let (period, middle_c) = (1_000_000_000 / sound.sample_rate().max(1), 60);
        let words =
            [0, 0, period, middle_c, 0, 0, 0, 1, 0, 0, 0, range.start as u32, range.end as u32 - 1, 0, 0];
        chunks.extend(chunk(b"smpl", words.as_bytes()));
    }
    let data_size = sound.frames().saturating_mul(u64::from(sound.channels()) * 2);
    let riff_size = data_size.saturating_add(chunks.len() as u64 + 12);
    // Past 4 GiB the sizes go in a chunk of their own.
    let (magic, sizes, long_sizes) = match u32::try_from(riff_size) {
        Ok(riff_size) => (b"RIFF", [riff_size, data_size as u32], Vec::new()),
        Err(_) => {
            let sizes = [riff_size.saturating_add(36), data_size, sound.frames()];
            (b"RF64", [u32::MAX; 2], chunk(b"ds64", &[sizes.as_bytes(), &[0; 4]].concat()))
        }
    };
    out.write_all(
        &[magic, sizes[0].as_bytes(), b"WAVE", &long_sizes, &chunks, b"data", sizes[1].as_bytes()].concat(),
    )?;

    each_block(sound, |samples| {
        let Some((_, places)) = layout else { return out.write_all(samples.as_bytes()) };
        let mut reordered = samples.to_vec();
        for (to, from) in reordered.chunks_exact_mut(places.len()).zip(samples.chunks_exact(places.len())) {
            places.iter().zip(from).for_each(|(&place, &sample)| to[place] = sample);
        }
        out.write_all(reordered.as_bytes())
    })
}

fn format(sound: Sound, speaker_mask: Option<u32>) -> Vec<u8> {
    let (tag, frame_bytes) = (speaker_mask.map_or(1, |_| 0xfffe_u16), sound.channels().wrapping_mul(2));
    let rates = [sound.sample_rate(), sound.sample_rate().wrapping_mul(frame_bytes.into())];
    let mut format =
        [[tag, sound.channels()].as_bytes(), rates.as_bytes(), [frame_bytes, 16].as_bytes()].concat();
    if let Some(mask) = speaker_mask {
        format.extend([[22_u16, 16].as_bytes(), mask.as_bytes(), 1_u16.as_bytes(), PCM_GUID_TAIL].concat());
    }
    format
}

fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, (body.len() as u32).as_bytes(), body].concat()
}

pub fn write_samples(sound: Sound, out: &mut dyn Write) -> Result<(), Failure> {
    each_block(sound, |samples| out.write_all(samples.as_bytes()))
}

fn each_block(sound: Sound, mut each: impl FnMut(&[i16]) -> std::io::Result<()>) -> Result<(), Failure> {
    let (mut stream, mut block) = (sound.stream()?, vec![0; 1 << 17]);
    while let filled @ 1.. = stream.read(&mut block)? {
        each(&block[..filled])?;
    }
    Ok(())
}
