//! An owned level to a pack's payload, and back.

mod encode;
mod owned;

pub use encode::encode;
pub use owned::to_owned;
