use lbp_save::Save;

#[derive(Save, Default)]
struct Cursor {
    #[save]
    index: usize,
}

fn main() {}
