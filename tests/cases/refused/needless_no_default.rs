use pack_runtime::save::Save;

#[derive(Save, Default)]
#[save(no_default)]
struct Gold(u32);

fn main() {}
