use pack_runtime::save::Save;

#[derive(Save, Default)]
#[save(tagged, all)]
struct SameHash {
    costarring: u8,
    liquid: u8,
}

#[derive(Save, Default)]
#[save(all, removed(gold: u8, 1..3))]
struct SameVersion {
    #[save(since = 2)]
    gold: u32,
}

#[derive(Save, Default)]
enum SameVariant {
    #[default]
    Sword,
    #[save(alias = "Sword")]
    Blade,
}

fn main() {}
