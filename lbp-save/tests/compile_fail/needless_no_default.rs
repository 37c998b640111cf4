use lbp_save::Save;

#[derive(Save, Default)]
#[save(no_default)]
struct Gold(u32);

fn main() {}
