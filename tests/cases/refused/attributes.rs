use pack_runtime::save::Save;

#[derive(Save, Default)]
struct Misspelt {
    #[save(sinse = 2)]
    gold: u32,
}

#[derive(Save, Default)]
struct NothingMarked {
    gold: u32,
}

#[derive(Save, Default)]
#[save(removed(gold: u32, 2..2))]
struct NeverLived;

#[derive(Save, Default)]
#[save(removed(gold))]
struct Incomplete;

#[derive(Save, Default)]
struct SkippedWithHistory {
    #[save(skip, since = 2)]
    gold: u32,
}

#[derive(Save, Default)]
struct Borrowed<'a>(&'a str);

#[derive(Save, Default)]
struct Quoted(#[save(with = "module")] u8);

#[derive(Save, Default)]
struct BareDefault(#[save(default)] u8);

#[derive(Save, Default)]
struct TwoWays(#[save(with = module, serde)] u8);

#[derive(Save, Default)]
struct SkippedSerde(#[save(skip, serde)] u8);

#[derive(Save, Default)]
struct UnusedDefault(#[save(skip, default = 3)] u8);

fn main() {}
