//! Uploads a pack's atlas pages to the GPU straight from the map, and checks every level by reading it back.
//!
//! ```sh
//! cargo run --release -p mton-packer -- build examples/wgpu/assets -o wgpu.mton --profile desktop
//! cargo run --manifest-path examples/wgpu/Cargo.toml -- wgpu.mton
//! ```

mod read_back;
mod upload;

use std::process::ExitCode;

use pack_runtime::Pack;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// GPUs may round BC1's and ASTC's colours in their own way.
const TOLERANCE: u8 = 4;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let pack = Pack::open(std::env::args_os().nth(1).ok_or("give a pack's path")?)?;
    if pack.pages().len() == 0 {
        return Err("the pack has no atlas page; give its sprites a rule with `atlas`".into());
    }
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let wanted = wgpu::Features::TEXTURE_COMPRESSION_BC | wgpu::Features::TEXTURE_COMPRESSION_ASTC;
    let (required_features, required_limits) = (adapter.features() & wanted, adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    println!("on {}", adapter.get_info().name);

    for page in pack.pages() {
        let texture = upload::upload(&device, &queue, page)?;
        for mip in page.mips()? {
            let (drawn, decoded) = (read_back::level(&device, &queue, &texture, mip)?, mip.decode()?);
            let worst = drawn.iter().zip(&decoded).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
            let what = format!(
                "{}, level {}: {}×{} {}",
                page.name(),
                mip.level(),
                mip.width(),
                mip.height(),
                mip.format()
            );
            if drawn.len() != decoded.len() || worst > TOLERANCE {
                return Err(format!("{what}: the GPU's pixels are off by up to {worst}").into());
            }
            println!("{what}, read back within {worst}");
        }
    }
    Ok(())
}
