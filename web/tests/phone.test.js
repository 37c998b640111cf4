// Cold Rolls on an upright phone.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { count, drawn, FIRST, MOVES, profile, saved, started } from "./game.js";
import { BUILT, PHONE, until, visit } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const { width, height } = PHONE.viewport;
const FOOTER = { x: 0, y: height - 128, width, height: 128 };
const GOLD = 0xffd95e;
/** The footer's places, as puzzle/src/window/screens/bars.rs has them. */
const [PLAY, UNDO, , RESTART, HINT, , BACK, MUTE] = [0, 1, 2, 3, 4, 5, 6, 7].map((place) => [
  ((place % 4) + 0.5) * (width / 4),
  FOOTER.y + 32 + Math.floor(place / 4) * 64,
]);
const [EXPORT, DELETE_IT, IMPORT] = [UNDO, RESTART, HINT];
const row = (/** @type {number} */ number) => [160, 324 + 66 * number];
const cross = (/** @type {number} */ number) => [337, row(number)[1]];

/** @param {Page} page @param {number[][]} points */
async function tap(page, ...points) {
  for (const [x, y] of points) {
    await page.touchscreen.tap(x, y);
    await drawn(page);
    await drawn(page);
  }
}

/** The first move of the first level. @param {Page} page @param {number} fingers */
async function swipe(page, fingers) {
  const [touch, [, across, down]] = [await page.context().newCDPSession(page), MOVES[FIRST.solution[0]]];
  const points = (/** @type {number} */ by) =>
    Array.from({ length: fingers }, (_, id) => ({ id, x: 100 + id * 90 + across * by, y: 300 + down * by }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(0) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(90) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await drawn(page);
}

/** @param {Page} page */
const slots = (page) =>
  page.evaluate(() => Object.keys(localStorage).flatMap((key) => key.match(/^mton-puzzle\/.*-(\d)\.sav$/)?.[1] ?? []).sort().join());

/** In the first level. @param {import("node:test").TestContext} t */
async function begun(t) {
  const { page, base } = await visit(t, "game", PHONE);
  await page.goto(`${base}index.html`);
  await started(page);
  await tap(page, PLAY, PLAY);
  await saved(page, "");
  return page;
}

test("it fills the screen, names no keys, and one finger plays it", async (t) => {
  const page = await begun(t);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width, height });
  assert.equal(await page.evaluate("document.documentElement.scrollHeight"), height);
  assert.equal(await page.locator("canvas").getAttribute("width"), String(width * PHONE.deviceScaleFactor));
  await swipe(page, 1);
  await saved(page, FIRST.solution[0]);
  await page.screenshot({ path: join(BUILT, "phone.png") });
  await tap(page, UNDO);
  await saved(page, "");
  await swipe(page, 2);
  await tap(page, RESTART, HINT, HINT);
  await saved(page, FIRST.solution[0]);
  assert.equal(await count(page, GOLD, FOOTER), 0);
  await page.keyboard.press("z");
  await until("the keys' names", () => count(page, GOLD, FOOTER));
});

test("tapping on in one place neither restarts a won level nor erases a slot", async (t) => {
  const page = await begun(t);
  await until("a win", async () => {
    await tap(page, HINT);
    return JSON.stringify(await profile(page)).includes('"finished":true');
  });
  await until("the win panel", () => count(page, 0x2e3560, { x: 100, y: 300, width: 190, height: 60 }));
  await tap(page, HINT, HINT);
  await saved(page, FIRST.solution);
  await tap(page, BACK);
  await page.screenshot({ path: join(BUILT, "phone-levels.png") });
  await tap(page, BACK, BACK, BACK, BACK, cross(0), cross(0), cross(0), cross(0));
  assert.equal(await slots(page), "1");
});

test("a slot's own cross deletes it, and each target is 44 pixels high", async (t) => {
  const page = await begun(t);
  const off = (/** @type {number[]} */ [x, y], /** @type {number} */ by) => [x + by, y + by];
  await tap(page, off(BACK, 22), off(BACK, -22), off(row(1), 22), off(PLAY, -22));
  await until("a second slot", async () => (await slots(page)) === "1,2");
  await tap(page, BACK, BACK, off(cross(0), -22));
  await page.screenshot({ path: join(BUILT, "phone-slots.png") });
  await tap(page, DELETE_IT);
  assert.equal(await slots(page), "2");
});

test("mute shows, and outlasts a reload", async (t) => {
  const page = await begun(t);
  const label = () => count(page, 0xf4f8ff, { ...FOOTER, x: width * 0.75, y: height - 64 });
  const loud = await label();
  await tap(page, MUTE);
  const muted = await label();
  assert.notEqual(muted, loud);
  await page.reload();
  await started(page);
  assert.equal(await label(), muted);
});

test("a slot can be downloaded, and loaded back once the browser has forgotten it", async (t) => {
  const page = await begun(t);
  await swipe(page, 1);
  await saved(page, FIRST.solution[0]);
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, BACK, EXPORT)]);
  const file = await download.path();
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await started(page);
  for (const chosen of [join(BUILT, "game/page.css"), file]) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tap(page, IMPORT)]);
    await chooser.setFiles(chosen);
  }
  await saved(page, FIRST.solution[0]);
  assert.equal(await slots(page), "1");
});
