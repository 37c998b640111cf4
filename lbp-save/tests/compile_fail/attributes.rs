use lbp_save::Save;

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

fn main() {}
