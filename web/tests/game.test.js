// Cold Rolls in a browser, at a desktop's size.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { drawn, FIRST, MOVES, press, profile, saved, started } from "./game.js";
import { BUILT, until, visit } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

test("the folder is small", () => {
  const sizes = readdirSync(join(BUILT, "game")).map((name) => gzipSync(readFileSync(join(BUILT, "game", name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`${total} bytes gzipped`);
  assert(total < 1_500_000);
});

test("keys play it, a reload resumes it, and hints win it", async (t) => {
  const { page, base } = await visit(t, "game");
  /** @type {unknown[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  await page.goto(`${base}index.html`);
  await started(page);
  await press(page, "Escape", "Enter", "Enter", MOVES[FIRST.solution[0]][0]);
  await saved(page, FIRST.solution[0]);

  await page.reload();
  await started(page);
  await press(page, "z");
  await saved(page, "");
  // Typed ahead, so that several reach the game in one frame.
  await page.keyboard.type("hh".repeat(FIRST.solution.length));
  await saved(page, FIRST.solution);
  await page.screenshot({ path: join(BUILT, "desktop.png") });
  assert.deepEqual(problems, []);
});

/**
 * Two tabs in the first level. The first has the lock, and has saved a move since the second loaded.
 * @param {import("node:test").TestContext} t
 */
async function twoTabs(t) {
  const { page, base, context } = await visit(t, "game");
  await page.goto(`${base}index.html`);
  await started(page);
  await press(page, "Escape", "Enter", "Enter");
  await saved(page, "");
  const second = await context.newPage();
  await second.goto(`${base}index.html`);
  await started(second);
  await until("its place in the queue", () => second.evaluate("navigator.locks.query().then((it) => it.pending.length)"));
  await page.bringToFront();
  await press(page, MOVES[FIRST.solution[0]][0]);
  await saved(page, FIRST.solution[0]);
  return { first: page, second };
}

test("a second tab's win is saved once the first is closed, beside the first's", async (t) => {
  const { first, second } = await twoTabs(t);
  const keys = [...FIRST.solution].map((letter) => MOVES[letter][0]);
  await press(first, ...keys.slice(1));
  await saved(first, FIRST.solution);
  await until("the next level", async () => {
    await press(first, "Enter", "h", "h");
    return Object.keys((await profile(first))?.runs.levels ?? {}).length > 1;
  });
  await second.bringToFront();
  // Another way to the same win, so that it shows whose run was saved.
  await press(second, keys[0], "r", ...keys);
  await first.close();
  await until("the second's save", async () => JSON.stringify(await profile(second)).includes(`|${FIRST.solution}`));
  const { progress, runs } = /** @type {NonNullable<Awaited<ReturnType<typeof profile>>>} */ (await profile(second));
  assert(FIRST.id in progress.completed.levels);
  assert(Object.keys(runs.levels).length > 1);
});

test("the playing tab goes on saving after a reload, with another tab open", async (t) => {
  const { first } = await twoTabs(t);
  await first.reload();
  await started(first);
  await press(first, "z");
  await saved(first, "");
  await press(first, MOVES[FIRST.solution[0]][0]);
  await saved(first, FIRST.solution[0]);
});

test("there is no sound before the first input, and music after it", async (t) => {
  const { page, base } = await visit(t, "game");
  await page.addInitScript(`
    window.loudBuffers = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      loudBuffers += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      start.call(this, when);
    };`);
  await Promise.all([page.waitForResponse(/music.mton/), page.goto(`${base}index.html`)]);
  await started(page);
  assert.equal(await page.evaluate("loudBuffers"), 0);
  await page.mouse.click(5, 5);
  // Longer than any effect.
  await until("two seconds of sound", () => page.evaluate("loudBuffers > 86"));
});

test("the mouse and then keys play it in another origin's frame", async (t) => {
  // Another port, since a private window, as this is, denies storage to another host's frame.
  const [{ base }, { page, port }] = [await visit(t, "game"), await visit(t, "game")];
  await page.goto(`http://127.0.0.1:${port}/empty.html`);
  await page.setContent(`<body style="margin:0"><iframe src="${base}index.html" width=640 height=480 style="border:0">`);
  const frame = page.frames()[1];
  await started(frame);
  for (const [x, y] of [[320, 238], [44, 98]]) {
    await page.mouse.click(x, y);
    await drawn(frame);
    await drawn(frame);
  }
  await saved(frame, "");
  await page.keyboard.press(MOVES[FIRST.solution[0]][0]);
  await saved(frame, FIRST.solution[0]);
});

test("it shows progress, and says what is wrong with a download", async (t) => {
  const { page, base, faults } = await visit(t, "game");
  faults.set("game.mton", (bytes, response) => response.write(bytes.subarray(0, 5000)));
  await page.goto(`${base}index.html`);
  assert.doesNotMatch(await page.innerText("main"), /JavaScript/);
  await page.waitForFunction("(it => it.position > 0.5 && it.position < 1)(document.querySelector('progress'))");

  /** @type {[string, import("./support.js").Fault, RegExp][]} */
  const cases = [
    ["game.mton", (_, response) => response.writeHead(404).end(), /game.mton is missing/],
    ["game.mton", (bytes, response) => response.end(bytes.subarray(0, 9000)), /game.mton is damaged or cut/],
    ["game.mton", (_, response) => response.end("<!doctype html>".repeat(20)), /game.mton is damaged/],
    ["game.mton", (bytes, it) => it.write(bytes.subarray(0, 9000), () => it.destroy()), /game.mton.*connection/],
    ["game.mton", (_, response) => response.writeHead(503).end(), /could not send game.mton.*503/],
    ["game_bg.wasm", (bytes, response) => response.end(bytes.subarray(0, 9000)), /game_bg.wasm is damaged/],
  ];
  for (const [name, fault, message] of cases) {
    faults.clear();
    faults.set(name, fault);
    await page.reload();
    assert.doesNotMatch(await page.getByText(message).innerText(), /packer/);
  }
});

test("it plays on without its music, and without storage", async (t) => {
  const { page, base, faults } = await visit(t, "game");
  /** @type {unknown[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  faults.set("music.mton", (bytes, response) => response.end(bytes.subarray(0, 9000)));
  await page.addInitScript(
    `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })`,
  );
  await Promise.all([page.waitForResponse(/music.mton/), page.goto(`${base}index.html`)]);
  await started(page);
  await press(page, "Enter", "Enter", MOVES[FIRST.solution[0]][0]);
  await page.screenshot({ path: join(BUILT, "blocked.png") });
  assert.deepEqual([problems, await page.locator("main").isHidden()], [[], true]);
});

test("a stalled download is given up", async (t) => {
  const { page, base, faults } = await visit(t, "game");
  faults.set("game.mton", (bytes, response) => response.write(bytes.subarray(0, 5000)));
  await page.clock.install();
  await page.goto(`${base}index.html`);
  await page.waitForFunction("document.querySelector('progress').position > 0.5");
  await page.clock.fastForward(31_000);
  await page.getByText(/has stalled/).waitFor();
});

/** In the first level, after its first move. @param {import("node:test").TestContext} t */
async function begun(t) {
  const { page, base } = await visit(t, "game");
  await page.addInitScript("navigator.storage.persist = async () => (window.hasAsked = true)");
  await page.goto(`${base}index.html`);
  await started(page);
  await press(page, "Enter", "Enter", MOVES[FIRST.solution[0]][0]);
  await saved(page, FIRST.solution[0]);
  return page;
}

test("the browser keeps its own shortcuts, and is asked to keep the saves", async (t) => {
  const page = await begun(t);
  const events = [
    { key: "r", code: "KeyR", metaKey: true },
    { key: "ArrowLeft", code: "ArrowLeft", altKey: true },
    { key: "F5", code: "F5" },
    { key: "Tab", code: "Tab" },
  ];
  for (const event of events) {
    const send = `new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...${JSON.stringify(event)} })`;
    assert(await page.evaluate(`document.querySelector("canvas").dispatchEvent(${send})`), event.key);
  }
  await press(page, MOVES[FIRST.solution[1]][0]);
  await saved(page, FIRST.solution.slice(0, 2));
  assert(await page.evaluate("hasAsked"));
});

test("with its graphics lost it says so and takes no move, and goes on once they are back", async (t) => {
  const page = await begun(t);
  await page.evaluate(`(window.losing = document.querySelector("canvas").getContext("webgl")
    .getExtension("WEBGL_lose_context")).loseContext()`);
  await page.getByText(/graphics/).waitFor();
  await press(page, "z");
  await Promise.all([page.waitForEvent("load"), page.evaluate("losing.restoreContext()")]);
  await started(page);
  await press(page, MOVES[FIRST.solution[1]][0]);
  await saved(page, FIRST.solution.slice(0, 2));
});

test("a reload on the win panel still leads to the next level", async (t) => {
  const page = await begun(t);
  await press(page, ...[...FIRST.solution.slice(1)].map((letter) => MOVES[letter][0]));
  await saved(page, FIRST.solution);
  await page.reload();
  await started(page);
  await press(page, "Enter");
  await until("the next level", async () => !JSON.stringify(await profile(page)).includes(`"last_played":"${FIRST.id}"`));
});
