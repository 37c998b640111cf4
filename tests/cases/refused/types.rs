use std::time::Instant;

use pack_runtime::save::Save;

#[derive(Default)]
struct Foreign;

#[derive(Save, Default)]
struct Unsaveable {
    #[save]
    plain: Foreign,
}

#[derive(Save, Default)]
struct NotSerde {
    #[save(serde)]
    settings: Foreign,
}

mod half {
    pub fn to_saved(_: &super::Foreign) -> u8 {
        0
    }
}

#[derive(Save, Default)]
struct HalfAModule {
    #[save(with = half)]
    value: Foreign,
}

#[derive(Save)]
enum NoDefault {
    Knight,
}

#[derive(Save)]
#[save(no_default)]
struct NoStart {
    #[save]
    gold: u32,
    began: Instant,
}

fn main() {}
