//! Writes `include/mton.h` from the crate's sources, between `top.h` and then `bottom.h` and `checks.h`.

use std::error::Error;
use std::fs;
use std::path::Path;

/// In the order of the header.
const SOURCES: &str = "status boundary pack asset live texture sound reference sheet text level property map/mod \
                       map/layer map/tile map/object rules/mod rules/play save/mod save/value save/archive save/slots save/progress \
                       save/world";

/// What C sees of the crate's wrappers for pointers.
const AS_IN_C: [(&str, &str); 4] = [
    ("Out<", "NonNull<"),
    (": Text", ": *const c_char"),
    (": Input", ": *const c_void"),
    ("MaybeUninit<u64>", "u64"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut code = String::new();
    for name in SOURCES.split_whitespace() {
        let source = fs::read_to_string(root.join(format!("src/{name}.rs")))?;
        let names_module = |line: &str| line.starts_with("mod ") && line.ends_with(';');
        let items = source.lines().filter(|line| !line.starts_with("//!") && !names_module(line));
        code.extend(items.map(|line| format!("{line}\n")));
    }
    for (rust, c) in AS_IN_C {
        code = code.replace(&format!("struct {rust}"), "struct Wrapper<").replace(rust, c);
    }
    let joined = std::env::current_exe()?.with_file_name("mton-header.rs");
    fs::write(&joined, code)?;

    let mut config = cbindgen::Config {
        language: cbindgen::Language::C,
        style: cbindgen::Style::Type,
        documentation_style: cbindgen::DocumentationStyle::C99,
        cpp_compat: true,
        no_includes: true,
        usize_is_size_t: true,
        line_length: 120,
        tab_width: 4,
        header: Some(include_str!("top.h").trim_end().into()),
        trailer: Some([include_str!("bottom.h"), include_str!("checks.h"), "#endif"].join("\n")),
        ..Default::default()
    };
    config.export.include = vec!["mton_align".into()];
    config.export.exclude = vec!["mton_key".into()];
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(joined)
        .generate()?
        .write_to_file(root.join("include/mton.h"));
    Ok(())
}
