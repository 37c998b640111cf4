//! The blend modes of the W3C's compositing standard, rounded as Aseprite rounds them.

use aseprite_loader::binary::blend_mode::BlendMode;

pub type Pixel = [u8; 4];

type Wide = [i32; 4];

/// `opacity` is from 0 to 255.
pub fn blend(under: Pixel, over: Pixel, mode: BlendMode, opacity: i32) -> Pixel {
    if over[3] == 0 {
        return under;
    }
    let (under, over) = (under.map(i32::from), over.map(i32::from));
    let alpha = scale(over[3], opacity);
    let mut result = lay(under, over, alpha);
    if mode != BlendMode::Normal && under[3] != 0 {
        // The mode counts for as much as there is something under it.
        let mixed = lay(under, mix(under, over, mode), alpha);
        result = fade(fade(result, mixed, under[3]), mixed, scale(under[3], alpha));
    }
    result.map(|value| value as u8)
}

/// `value × fraction ÷ 255`, rounded.
pub fn scale(value: i32, fraction: i32) -> i32 {
    let product = value * fraction + 128;
    (product + (product >> 8)) >> 8
}

fn lay(under: Wide, over: Wide, alpha: i32) -> Wide {
    if under[3] == 0 || alpha == 255 {
        return [over[0], over[1], over[2], alpha];
    }
    let total = under[3] + alpha - scale(under[3], alpha);
    let channel = |at: usize| under[at] + (over[at] - under[at]) * alpha / total;
    [channel(0), channel(1), channel(2), total]
}

fn fade(from: Wide, to: Wide, fraction: i32) -> Wide {
    std::array::from_fn(|at| from[at] + scale(to[at] - from[at], fraction))
}

/// The colour that the mode makes of two opaque ones.
fn mix(under: Wide, over: Wide, mode: BlendMode) -> Wide {
    let fractions = |pixel: Wide| [0, 1, 2].map(|at| f64::from(pixel[at]) / 255.0);
    let (base, paint) = (fractions(under), fractions(over));
    let [red, green, blue] = match mode {
        BlendMode::Hue => lit_like(saturated_like(paint, base), base),
        BlendMode::Saturation => lit_like(saturated_like(base, paint), base),
        BlendMode::Color => lit_like(paint, base),
        BlendMode::Luminosity => lit_like(base, paint),
        _ => [0, 1, 2].map(|at| mix_channel(under[at], over[at], mode)),
    };
    [red, green, blue, 255]
}

fn mix_channel(under: i32, over: i32, mode: BlendMode) -> i32 {
    let screen = |a, b| a + b - scale(a, b);
    let hard_light = |a, b| if b < 128 { scale(a, 2 * b) } else { screen(a, 2 * b - 255) };
    let divide = |a: i32, b: i32| match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    };
    match mode {
        BlendMode::Multiply => scale(under, over),
        BlendMode::Screen => screen(under, over),
        BlendMode::Overlay => hard_light(over, under),
        BlendMode::Darken => under.min(over),
        BlendMode::Lighten => under.max(over),
        BlendMode::ColorDodge => divide(under, 255 - over),
        BlendMode::ColorBurn => 255 - divide(255 - under, over),
        BlendMode::HardLight => hard_light(under, over),
        BlendMode::SoftLight => {
            (soft_light(f64::from(under) / 255.0, f64::from(over) / 255.0) * 255.0 + 0.5) as i32
        }
        BlendMode::Difference => (under - over).abs(),
        BlendMode::Exclusion => under + over - 2 * scale(under, over),
        BlendMode::Addition => (under + over).min(255),
        BlendMode::Subtract => (under - over).max(0),
        BlendMode::Divide => divide(under, over),
        _ => over,
    }
}

fn soft_light(under: f64, over: f64) -> f64 {
    if over <= 0.5 {
        return under - (1.0 - 2.0 * over) * under * (1.0 - under);
    }
    let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    under + (2.0 * over - 1.0) * (lifted - under)
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `colour` with the luminosity of `model`, from 0 to 255.
fn lit_like(colour: [f64; 3], model: [f64; 3]) -> [i32; 3] {
    let shift = luminosity(model) - luminosity(colour);
    let mut lit = colour.map(|value| value + shift);
    let (middle, (least, most)) = (luminosity(lit), extremes(lit));
    if least < 0.0 {
        lit = lit.map(|value| middle + (value - middle) * middle / (middle - least));
    }
    if most > 1.0 {
        lit = lit.map(|value| middle + (value - middle) * (1.0 - middle) / (most - middle));
    }
    lit.map(|value| ((value * 255.0) as i32).clamp(0, 255))
}

/// `colour` with the saturation of `model`.
fn saturated_like(colour: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let ((least, most), (low, high)) = (extremes(colour), extremes(model));
    colour.map(|value| if most > least { (value - least) * (high - low) / (most - least) } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opaque_colours_mix_as_the_standard_says() {
        let mixed = |mode| blend([200, 100, 50, 255], [128, 255, 0, 255], mode, 255);
        assert_eq!(mixed(BlendMode::Multiply), [100, 100, 0, 255]);
        assert_eq!(mixed(BlendMode::Screen), [228, 255, 50, 255]);
        assert_eq!(mixed(BlendMode::Difference), [72, 155, 50, 255]);
        assert_eq!(mixed(BlendMode::Addition), [255, 255, 50, 255]);
        assert_eq!(mixed(BlendMode::Subtract), [72, 0, 50, 255]);
        assert_eq!(blend([100, 100, 100, 255], [255, 0, 0, 255], BlendMode::Color, 255), [255, 33, 33, 255]);
    }

    #[test]
    fn with_nothing_under_it_every_mode_is_normal() {
        assert_eq!(blend([0; 4], [10, 20, 30, 200], BlendMode::Multiply, 128), [10, 20, 30, 100]);
    }
}
