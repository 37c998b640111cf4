import { download } from "./download.js";
import { playAfterInput } from "./sound.js";

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("p"));

/** @param {string} message */
function fail(message) {
  cover.hidden = false;
  progress.hidden = true;
  status.textContent = message;
}

/**
 * @param {string} what starts the message of a failure
 * @returns {(error: Error) => never}
 */
const blame = (what) => (error) => {
  throw new Error(`${what}: ${error.message}`);
};

async function start() {
  status.textContent = "Loading…";
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("This game needs WebGL, which your browser lacks or has turned off.");
  }
  /** @param {number} bytes */
  const advance = (bytes) => {
    progress.value += bytes;
  };
  const [program, pack, game, { attach }] = await Promise.all([
    download("puzzle_bg.wasm", advance),
    download("game.mton", advance),
    import("./puzzle.js"),
    import("./miniquad.js"),
  ]);
  attach(await game.default({ module_or_path: program }).catch(blame("puzzle_bg.wasm is damaged or cut")));
  await Promise.resolve(pack).then(game.start).catch(blame("game.mton"));
  cover.hidden = true;
  addEventListener("error", () => fail("The game has stopped. Reload the page to go on from your last move."));
  // In a frame, keys go to the outer page until the game is clicked.
  addEventListener("pointerdown", () => document.querySelector("canvas")?.focus());
  playAfterInput(game.mix);
  download("music.mton").then(
    (bytes) => game.mount("music.mton", bytes),
    (error) => game.miss(error.message),
  );
}

start().catch((error) => fail(error.message));
