//! Answers the packer for the slide rules, well or in the bad way that its argument names.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::Value;

/// Changes each reply on its way out.
struct Replies {
    manner: String,
    count: u32,
}

impl Write for Replies {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut reply: Value = serde_json::from_slice(line)?;
        let is_opening = reply.get("searches").is_some();
        if is_opening && self.manner != "whole" {
            // The packer must then do with `level`, `expand` and `show`.
            reply["searches"] = false.into();
        }
        self.count += 1;
        match &*self.manner {
            _ if is_opening && self.manner != "spaces" => {}
            "crash" => {
                eprintln!("the mirror cracked");
                std::process::exit(7);
            }
            "hang" => std::thread::sleep(Duration::from_secs(3600)),
            "chatter" => println!("Loading textures"),
            "short" => reply["next"] = serde_json::json!([[null]]),
            "spaces" => reply["moves"] = serde_json::json!(["u", " "]),
            "random" => {
                reply["won"] =
                    Vec::from_iter(reply["won"].as_array().into_iter().flatten().map(|_| self.count == 2))
                        .into()
            }
            "hog" => {
                let _held = std::hint::black_box(vec![1_u8; 400 << 20]);
                std::thread::sleep(Duration::from_secs(3600));
            }
            "flood" => loop {
                io::stdout().write_all(&[b'x'; 1 << 16])?;
            },
            "lua" => reply = serde_json::from_str(&reply.to_string().replace("null", "false"))?,
            _ => {}
        }
        println!("{reply}");
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn main() -> io::Result<()> {
    writeln!(
        std::fs::File::options().create(true).append(true).open("../started.log")?,
        "{}",
        std::process::id()
    )?;
    let manner = std::env::args().nth(1).unwrap_or_default();
    level_tools::protocol::serve_on(puzzle_rules::Slide, io::stdin().lock(), Replies { manner, count: 0 })
}
