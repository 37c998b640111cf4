//! Saves: 100,000 entities to bytes and back, beside postcard and savefile.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use lbp_save::{Game, Save, Value};
use savefile::prelude::Savefile;
use serde::{Deserialize, Serialize};

const ENTITIES: usize = 100_000;
const ROUNDS: usize = 41;
const GAME: Game = Game::new("bench", 1);

/// Declares the entity in a module, once for each way of matching fields.
macro_rules! model {
    ($module:ident, $($layout:ident)?) => {
        mod $module {
            use super::*;

            #[derive(Save, Serialize, Deserialize, Savefile, Default, PartialEq)]
            #[save(all, $($layout)?)]
            pub struct Creature {
                id: u64,
                name: String,
                position: [f32; 3],
                health: i32,
                level: u16,
                hostile: bool,
                target: Option<u64>,
                action: Action,
                inventory: Vec<Item>,
            }

            #[derive(Save, Serialize, Deserialize, Savefile, Default, PartialEq)]
            #[save($($layout)?)]
            enum Action {
                #[default]
                Idle,
                Walk { x: f32, y: f32 },
                Attack { victim: u64 },
            }

            #[derive(Save, Serialize, Deserialize, Savefile, Default, PartialEq)]
            #[save(all, $($layout)?)]
            struct Item {
                kind: u32,
                count: u16,
            }

            pub fn creatures() -> Vec<Creature> {
                let mut random = fastrand::Rng::with_seed(1);
                let anyone = 0..ENTITIES as u64;
                let creature = |id| Creature {
                    id,
                    name: (0..random.usize(4..16)).map(|_| random.lowercase()).collect(),
                    position: [(); 3].map(|()| random.f32() * 1000.0),
                    health: random.i32(-10..500),
                    level: random.u16(1..60),
                    hostile: random.bool(),
                    target: random.bool().then(|| random.u64(anyone.clone())),
                    action: match random.u8(0..3) {
                        0 => Action::Idle,
                        1 => Action::Walk { x: random.f32(), y: random.f32() },
                        _ => Action::Attack { victim: random.u64(anyone.clone()) },
                    },
                    inventory: (0..random.usize(0..5))
                        .map(|_| Item { kind: random.u32(0..1000), count: random.u16(1..100) })
                        .collect(),
                };
                anyone.clone().map(creature).collect()
            }
        }
    };
}

model!(positional,);
model!(tagged, tagged);

struct Sample {
    encode: Duration,
    decode: Duration,
    bytes: usize,
}

/// Prints the table. Each round runs every peer once, so that noise falls on all alike.
pub fn run() -> Result<()> {
    let (mut plain, mut with_tags) = (positional::creatures(), tagged::creatures());
    let names = ["postcard", "lbp-save, positional", "lbp-save, tagged", "savefile"];
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([
            sample(&mut plain, |v| Ok(postcard::to_stdvec(v)?), |b| Ok(postcard::from_bytes(b)?))?,
            sample_ours(&mut plain)?,
            sample_ours(&mut with_tags)?,
            sample(&mut plain, |v| Ok(savefile::save_to_mem(0, v)?), |b| Ok(savefile::load_from_mem(b, 0)?))?,
        ]);
    }
    let median_ms = |peer: usize, time: fn(&Sample) -> Duration| {
        let mut times: Vec<_> = rounds.iter().map(|round| time(&round[peer])).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1000.0
    };
    let total_ms = |peer| median_ms(peer, |sample| sample.encode + sample.decode);

    println!("| {ENTITIES} entities, median of {ROUNDS} | encode | decode | both | × postcard | size |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (peer, name) in names.into_iter().enumerate() {
        println!(
            "| {name} | {:.1} ms | {:.1} ms | {:.1} ms | {:.2} | {:.2} MB |",
            median_ms(peer, |sample| sample.encode),
            median_ms(peer, |sample| sample.decode),
            total_ms(peer),
            total_ms(peer) / total_ms(0),
            rounds[0][peer].bytes as f64 / 1e6,
        );
    }
    Ok(())
}

/// Times a whole save: its header, its table of types and its checksums too.
fn sample_ours<T: Value + PartialEq>(value: &mut T) -> Result<Sample> {
    sample(value, |value| Ok(GAME.to_bytes(value)?), |bytes| Ok(GAME.from_bytes(bytes)?))
}

fn sample<T: PartialEq>(
    value: &mut T,
    encode: impl Fn(&mut T) -> Result<Vec<u8>>,
    decode: impl Fn(&[u8]) -> Result<T>,
) -> Result<Sample> {
    // An untimed pass first, so that no peer pays to tidy the heap after the one before it.
    drop(black_box(decode(&encode(value)?)?));
    drop(black_box(encode(value)?));

    let start = Instant::now();
    let bytes = black_box(encode(black_box(value))?);
    let encoded = Instant::now();
    let decoded = black_box(decode(&bytes)?);
    let decode = encoded.elapsed();
    ensure!(decoded == *value, "a round trip changed the entities");
    Ok(Sample { encode: encoded - start, decode, bytes: bytes.len() })
}
