// What web/src/main.rs adds to miniquad's script.

export function attach(game: WebAssembly.Exports): void;
