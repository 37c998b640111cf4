//! The blend modes of a map's layers that a GPU has built in.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource};
use pack_runtime::map::Blend;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model, Projection;
varying mediump vec2 spot;
varying lowp vec4 tint;
void main() {
    spot = texcoord;
    tint = color0 / 255.0;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

/// The factors below are for colours that are multiplied by their alpha.
const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying mediump vec2 spot;
varying lowp vec4 tint;
void main() {
    lowp vec4 straight = texture2D(Texture, spot) * tint;
    gl_FragColor = vec4(straight.rgb * straight.a, straight.a);
}";

/// `None` for a mode that is drawn as normal.
pub fn material(blend: Blend) -> Option<Material> {
    use BlendFactor::{One, OneMinusValue, Value};
    let (source, destination) = match blend {
        Blend::Add => (One, One),
        Blend::Multiply => (Value(BlendValue::DestinationColor), OneMinusValue(BlendValue::SourceAlpha)),
        Blend::Screen => (One, OneMinusValue(BlendValue::SourceColor)),
        _ => return None,
    };
    let color_blend = Some(BlendState::new(Equation::Add, source, destination));
    let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
    let shaders = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    load_material(shaders, MaterialParams { pipeline_params, ..MaterialParams::default() }).ok()
}
