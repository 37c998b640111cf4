override level: u32;

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> pixels: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) at: vec3u) {
    let size = textureDimensions(page, level);
    if any(at.xy >= size) {
        return;
    }
    // An sRGB texture reads as linear light.
    let light = textureLoad(page, at.xy, level);
    let srgb = select(1.055 * pow(light.rgb, vec3(1.0 / 2.4)) - 0.055, light.rgb * 12.92, light.rgb <= vec3(0.0031308));
    pixels[at.y * size.x + at.x] = pack4x8unorm(vec4(srgb, light.a));
}
