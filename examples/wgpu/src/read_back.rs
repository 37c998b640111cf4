//! Has the GPU decode one level of a texture, and fetches the pixels.

use pack_runtime::Mip;

use crate::Result;

/// As sRGB RGBA8.
pub fn level(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    mip: Mip,
) -> Result<Vec<u8>> {
    let module = device.create_shader_module(wgpu::include_wgsl!("read_back.wgsl"));
    let constants = [("level", f64::from(mip.level()))];
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
        cache: None,
    });
    let size = u64::from(mip.width()) * u64::from(mip.height()) * 4;
    let buffer = |usage| {
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    };
    let written = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let fetched = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let view = texture.create_view(&Default::default());
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: written.as_entire_binding() },
        ],
    });

    let mut commands = device.create_command_encoder(&Default::default());
    let mut pass = commands.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.dispatch_workgroups(mip.width().div_ceil(8), mip.height().div_ceil(8), 1);
    drop(pass);
    commands.copy_buffer_to_buffer(&written, 0, &fetched, 0, size);
    queue.submit([commands.finish()]);

    let (sender, receiver) = std::sync::mpsc::channel();
    fetched.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    receiver.recv()??;
    Ok(fetched.get_mapped_range(..)?.to_vec())
}
