// What web/src/miniquad.rs adds to miniquad's script.

export function attach(game: WebAssembly.Exports): void;
