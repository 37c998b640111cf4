// Playing Cold Rolls in a page. What it has saved shows what it did.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT, packer, until } from "./support.js";

/** @typedef {import("./support.js").Page} Page */
/** @typedef {import("./support.js").Frame} Frame */

const PACK = join(BUILT, "game/game.mton");
/** @type {{ name: string, kind: string }[]} */
const ASSETS = JSON.parse(packer("list", PACK, "--json").toString()).assets;
/** @type {{ id: string, solution: string }} */
export const FIRST = JSON.parse(packer("cat", PACK, ASSETS.find((it) => it.kind === "level")?.name ?? "").toString());
/** @type {Record<string, [string, number, number]>} */
export const MOVES = { u: ["ArrowUp", 0, -1], d: ["ArrowDown", 0, 1], l: ["ArrowLeft", -1, 0], r: ["ArrowRight", 1, 0] };

/** @param {Page | Frame} page */
export const drawn = (page) => page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");

/** @param {Page | Frame} page */
export async function started(page) {
  await page.waitForSelector("main", { state: "hidden" });
  await drawn(page);
}

/**
 * Waits until the first level's saved run has these moves.
 * @param {Page | Frame} page
 * @param {string} moves
 */
export function saved(page, moves) {
  return until(`a save with the moves "${moves}"`, async () => {
    const text = await page.evaluate(() => localStorage.getItem("mton-puzzle/saves/slot-1.sav"));
    if (!text) return false;
    writeFileSync(join(BUILT, "slot.sav"), text, "latin1");
    const dump = packer("save", "dump", join(BUILT, "slot.sav")).toString();
    return dump.includes(FIRST.id) && (dump.match(/"moves": "(\w*)"/)?.[1] ?? "") === moves;
  });
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await drawn(page);
  }
}

/**
 * The first slot, as `packer save dump` shows its value.
 * @param {Page} page
 * @returns {Promise<{ progress: { completed: { levels: object } }, runs: { levels: object } } | undefined>}
 */
export async function profile(page) {
  const text = await page.evaluate(() => localStorage.getItem("mton-puzzle/saves/slot-1.sav"));
  if (!text) return undefined;
  writeFileSync(join(BUILT, "slot.sav"), text, "latin1");
  return JSON.parse(packer("save", "dump", join(BUILT, "slot.sav")).toString()).value;
}

/**
 * How many pixels of a part of the screen have this colour.
 * @param {Page} page
 * @param {number} colour
 * @param {{ x: number, y: number, width: number, height: number }} [clip]
 */
export async function count(page, colour, clip) {
  const png = (await page.screenshot({ clip })).toString("base64");
  return page.evaluate(
    async ({ png, colour }) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(image.width, image.height).getContext("2d")
      );
      pen.drawImage(image, 0, 0);
      const pixels = new DataView(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      let found = 0;
      for (let at = 0; at < pixels.byteLength; at += 4) found += Number(pixels.getUint32(at) >>> 8 === colour);
      return found;
    },
    { png, colour },
  );
}
