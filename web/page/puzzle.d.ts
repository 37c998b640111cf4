// What wasm-bindgen makes of puzzle/src/browser.rs and the game's sound device.

export default function init(options: { module_or_path: BufferSource }): Promise<WebAssembly.Exports>;
export function start(pack: Uint8Array): void;
export function mount(name: string, pack: Uint8Array): void;
export function miss(problem: string): void;
export function mix(samples: Float32Array): void;
