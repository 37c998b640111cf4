// What wasm-bindgen makes of a game that uses macroquad-mton.

type Exports = WebAssembly.Exports & { main(count: number, values: number): number };

export default function init(options: { module_or_path: BufferSource }): Promise<Exports>;
export function deliver(pack: Uint8Array): void;
export function mix(samples: Float32Array): void;
