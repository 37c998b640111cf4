//! Every Ogg of the corpora, decoded in each of the three ways, beside libvorbisfile.

use std::fs::File;
use std::process::Command;

use anyhow::{Result, ensure};
use pack_runtime::Sound;

use crate::measure::{heading, output, row};
use crate::workshop::{CORPORA, Workshop, is_ogg};

const WAYS: [(&str, &str); 3] = [
    ("symphonia", "decoder = 'symphonia'"),
    ("lewton", "decoder = 'lewton'"),
    ("streamed", "[[rule]]\nmatch = '**'\nstream = true"),
];

pub fn run(workshop: &Workshop) -> Result<()> {
    let reference = workshop.peer("reference", "-lvorbisfile")?;
    heading(&["decoder", "sounds", "wrong lengths", "largest sample error"]);
    let mut failures = Vec::new();
    for (way, config) in WAYS {
        let (mut sounds, mut wrong_lengths, mut worst) = (0, 0, 0);
        for corpus in CORPORA {
            let sources = workshop.sources(corpus, config, is_ogg)?;
            for sound in workshop.build(&sources)?.sounds() {
                let wanted = output(Command::new(&reference).stdin(File::open(sources.join(sound.name()))?))?;
                let (is_same_length, error) = compare(sound, &wanted)?;
                (sounds, wrong_lengths, worst) =
                    (sounds + 1, wrong_lengths + u32::from(!is_same_length), worst.max(error));
                failures.extend((!is_same_length || error > 2).then(|| format!("{} ({way})", sound.name())));
            }
        }
        row(way, &[sounds, wrong_lengths, worst.into()].map(|count| count.to_string()));
    }
    ensure!(failures.is_empty(), "these differ from libvorbisfile: {}", failures.join(", "));
    Ok(())
}

fn compare(sound: Sound, wanted: &[u8]) -> Result<(bool, u16)> {
    let mut samples = vec![0; sound.frames() as usize * usize::from(sound.channels())];
    sound.stream()?.read(&mut samples)?;
    let errors = samples
        .iter()
        .zip(wanted.as_chunks().0)
        .map(|(got, &wanted)| got.abs_diff(i16::from_le_bytes(wanted)));
    Ok((samples.len() * 2 == wanted.len(), errors.max().unwrap_or(0)))
}
