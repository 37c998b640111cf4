//! miniquad's own script, as the module that a game imports as `env`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;

pub fn module(miniquad: &Path, game: &Path) -> Result<String> {
    let mut module = "// miniquad's js/gl.js, under the MIT licence or Apache-2.0.\n".to_owned();
    module += &fs::read_to_string(miniquad.join("js/gl.js"))?;
    // The script sets this variable of its own through `window`, where a module's are not.
    module += "Object.defineProperty(window, 'high_dpi', { set(value) { high_dpi = value; } });\n";
    // miniquad declares a few OpenGL calls that WebGL lacks, and never makes them.
    module += "function lacked() { throw new Error('WebGL lacks this call'); }\n";
    let game = walrus::Module::from_file(game)?;
    for (number, name) in game.imports.iter().filter(|it| it.module == "env").map(|it| &it.name).enumerate() {
        writeln!(
            module,
            "const env{number} = importObject.env.{name} ?? lacked; export {{ env{number} as {name} }};"
        )?;
    }
    Ok(module + "export function attach(game) { wasm_exports = game; wasm_memory = game.memory; }\n")
}
