//! Colours, chosen to match the sprites.

use macroquad::prelude::Color;

pub const SKY: Color = Color::from_hex(0x1c2044);
pub const INK: Color = Color::from_hex(0x10122a);
pub const PANEL: Color = Color::from_hex(0x2e3560);
pub const EDGE: Color = Color::from_hex(0x454f87);
pub const TEXT: Color = Color::from_hex(0xf4f8ff);
pub const FAINT: Color = Color::from_hex(0x9aa8d6);
pub const ICE: Color = Color::from_hex(0x8fd0ea);
pub const GOLD: Color = Color::from_hex(0xffd95e);
pub const ALARM: Color = Color::from_hex(0xa62c4e);
pub const HINT: Color = Color::from_hex(0x2fd67b);
pub const SHADOW: Color = Color::new(0.1, 0.15, 0.4, 0.22);
pub const SLACK_ROPE: Color = Color::from_hex(0xffe9c2);
pub const TAUT_ROPE: Color = Color::from_hex(0xff9f38);
pub const ROPE_EDGE: Color = Color::from_hex(0x7d4129);

/// A door shares its colour with its plates.
pub const DOORS: [Color; 5] = [
    Color::from_hex(0xff8fb1),
    Color::from_hex(0x6fe39a),
    Color::from_hex(0xc29bff),
    Color::from_hex(0xffb35c),
    Color::from_hex(0x6f9dff),
];

/// The side of what a finger taps. On an upright phone that is at least 44 of the page's pixels.
pub const FINGER: f32 = 30.0;
pub const LINE_HEIGHT: f32 = 10.0;
