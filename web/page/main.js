import { advance, fail, isCovered, uncover, warn } from "./cover.js";
import { download } from "./download.js";
import { askForFile, offerFile, takeFile } from "./files.js";
import { playAfterInput } from "./sound.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
/** @type {string[]} */
const [firstPack, ...laterPacks] = JSON.parse(document.body.dataset.packs ?? "[]");

// What macroquad-mton calls.
Object.assign(globalThis, { mton: { fail, offerFile, askForFile, takeFile } });

/**
 * The cause is for the game's author, so it goes to the console.
 * @param {string} name
 * @returns {(cause: Error) => never}
 */
const blame = (name) => (cause) => {
  console.error(name, cause);
  throw new Error(`${name} is damaged or cut short. Reload the page, and if that doesn't help, tell the game's author.`);
};

/**
 * miniquad would take the browser's own shortcuts, and doesn't know that Cmd is held.
 * @param {KeyboardEvent} event
 */
function keepFromGame(event) {
  const isShortcut = (event.metaKey && event.key.toLowerCase() !== "z") || (event.altKey && event.key !== "Alt");
  if (isCovered() || isShortcut || ["F5", "F6", "Tab"].includes(event.key)) event.stopPropagation();
}

function listen() {
  addEventListener("error", () => fail("The game has stopped. Reload the page to go on."));
  addEventListener("keydown", keepFromGame, { capture: true });
  addEventListener("keypress", keepFromGame, { capture: true });
  // In a frame, keys go to the outer page until the game is clicked.
  addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("webglcontextlost", (event) => {
    // Asks the browser to give it back.
    event.preventDefault();
    fail("The browser has taken away the game's graphics. Reload the page to go on.");
  });
  canvas.addEventListener("webglcontextrestored", () => location.reload());
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("This game needs WebGL, which your browser lacks or has turned off.");
  }
  const [program, pack, game, { attach }] = await Promise.all([
    download("game_bg.wasm", advance),
    download(firstPack, advance),
    import("./game.js"),
    import("./miniquad.js"),
  ]);
  const exports = await game.default({ module_or_path: program }).catch(blame("game_bg.wasm"));
  /** @type {(name: string, bytes: Uint8Array) => Promise<void>} */
  const deliver = (name, bytes) => Promise.resolve(bytes).then(game.deliver).catch(blame(name));
  attach(exports);
  await deliver(firstPack, pack);
  uncover();
  listen();
  exports.main(0, 0);
  playAfterInput(game.mix);
  for (const name of laterPacks) {
    await download(name)
      .then((bytes) => deliver(name, bytes))
      .catch((error) => warn(error.message));
  }
}

start().catch((error) => fail(error.message));
