//! Values as JSON and as rules spell them.

pub use level_tools::json::{argb, float_json, properties_json, rgb};

/// As a rule spells it.
pub fn direction_name(direction: pack_runtime::AnimationDirection) -> &'static str {
    use pack_runtime::AnimationDirection::*;
    match direction {
        Reverse => "reverse",
        PingPong => "ping_pong",
        PingPongReverse => "ping_pong_reverse",
        _ => "forward",
    }
}
