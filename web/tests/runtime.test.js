// The runtime and its saves in a browser, through web/probe.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUILT, packer, until, visit } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const SAVE = "probe/saves/slot-1.sav";

/**
 * Gives a function that works out an expression in the page, where `probe`, `pack` and `slot` are at hand.
 * @param {Page} page
 * @param {string} base
 */
async function open(page, base) {
  await page.goto(new URL("/empty.html", base).href);
  await page.evaluate(`(async () => {
    window.probe = await import("${base}probe.js");
    await probe.default({ module_or_path: "${base}probe_bg.wasm" });
    window.pack = async (name) => new Uint8Array(await (await fetch("${base}" + name)).arrayBuffer());
    window.slot = new probe.Saves();
  })()`);
  return (/** @type {string} */ expression) => page.evaluate(`(async () => ${expression})()`);
}

test("a download opens at any alignment, and compressed assets unpack", async (t) => {
  const { page, base } = await visit(t, "probe");
  const run = await open(page, base);
  const misaligned = Number(await run(`probe.open_at_each_alignment(await pack("game.mton"))`));
  assert(misaligned > 0 && misaligned < 16, `${misaligned} of 16 were misaligned`);

  await run(`probe.mount(await pack("game.mton"))`);
  const wanted = packer("cat", join(BUILT, "probe/game.mton"), "sprites/mountains.png");
  assert.deepEqual(await run(`[...probe.unpack("sprites/mountains.png")]`), [...wanted]);
  await assert.rejects(run(`probe.unpack("music/theme.ogg")`), /no such asset/);
  assert.equal(await run(`(probe.mount(await pack("music.mton")), probe.unpack("music/theme.ogg")[0])`), 79);
});

test("each filter of the golden pack unpacks", async (t) => {
  const { page, base } = await visit(t, "probe");
  const [run, golden] = [await open(page, base), "tests/golden/packs/v1-small.mton"];
  await run(`probe.mount(new Uint8Array([${[...readFileSync(golden)]}]))`);
  for (const name of ["plain.png", "palette.png", "two-bands.png", "stereo.wav"]) {
    assert.equal(await run(`probe.unpack("${name}").join()`), packer("cat", golden, name).join(), name);
  }
});

test("a damaged streamed sound is an error, and the program lives on", async (t) => {
  const { page, base } = await visit(t, "probe");
  const run = await open(page, base);
  const file = join(BUILT, "probe/music.mton");
  const [{ offset, size, frames, channels }] = JSON.parse(packer("list", file, "--json").toString()).assets;
  assert(offset + size <= readFileSync(file).length);
  for (const at of [0, 9, 40, 900, 3000, size >> 1, size - 30, size - 1]) {
    const damaged = `(await pack("music.mton")).map((byte, at) => at === ${offset + at} ? ~byte : byte)`;
    await assert.rejects(run(`probe.play(${damaged})`), /music\/theme.ogg.*damaged/);
  }
  assert.equal(await run(`probe.play(await pack("music.mton"))`), frames * channels);
});

test("a save outlasts a reload, and its backup stands in when it is damaged", async (t) => {
  const { page, base } = await visit(t, "probe");
  let run = await open(page, base);
  assert.deepEqual(await run(`[slot.load(), slot.save("old"), slot.save("né\\0w")]`), ["Missing", "Saved", "Saved"]);
  run = await open(page, base);
  assert.equal(await run("slot.load()"), "Latest né\0w");
  await run(`localStorage["${SAVE}"] = localStorage["${SAVE}"].slice(0, -2) + "€€"`);
  assert.equal(await run("slot.load()"), "Recovered old");
  await until("the lock", async () => (await run(`slot.save("again")`)) === "Saved");
  assert(await run(`"probe/saves/slot-1.corrupt.kept" in localStorage`));
});

test("a full quota is an error that loses nothing", async (t) => {
  const { page, base } = await visit(t, "probe");
  const run = await open(page, base);
  assert.equal(await run(`slot.save("kept")`), "Saved");
  assert.equal(await run(`slot.save("x".repeat(12e6))`), "Io Some(QuotaExceeded)");
  assert.deepEqual(await run(`[slot.load(), slot.save("next")]`), ["Latest kept", "Saved"]);
});

test("blocked storage is an error, and not an empty slot", async (t) => {
  const { page, base, faults } = await visit(t, "probe");
  // A sandboxed page has no origin, so the browser itself refuses it storage and locks.
  faults.set("game.mton", (_, response) =>
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": "sandbox allow-scripts" }).end(),
  );
  for (const [name, type] of Object.entries({ "probe.js": "text/javascript", "probe_bg.wasm": "application/wasm" })) {
    faults.set(name, (bytes, it) => it.writeHead(200, { "content-type": type, "access-control-allow-origin": "*" }).end(bytes));
  }
  await page.goto(`${base}game.mton`);
  const outcomes = await page.evaluate(`import("${base}probe.js").then(async (probe) => {
    await probe.default({ module_or_path: "${base}probe_bg.wasm" });
    const slot = new probe.Saves();
    return [slot.load(), slot.save("lost")];
  })`);
  assert.deepEqual(outcomes, ["Io Some(PermissionDenied)", "Io Some(PermissionDenied)"]);
});

test("a second tab is refused until the first closes, and then until it has loaded again", async (t) => {
  const { page, base, context } = await visit(t, "probe");
  const first = await open(page, base);
  assert.equal(await first(`slot.save("one")`), "Saved");
  const second = await open(await context.newPage(), base);
  await until("its place in the queue", () => second("(await navigator.locks.query()).pending.length"));
  await until("the first's save", async () => (await second("slot.load()")) === "Latest one");
  assert.equal(await second(`slot.save("lost")`), "Conflict None");
  assert.equal(await first(`slot.save("two")`), "Saved");

  await page.close();
  await until("the lock", () => second("!(await navigator.locks.query()).pending.length"));
  assert.equal(await second(`slot.save("stale")`), "Conflict None");
  assert.deepEqual(await second(`[slot.load(), slot.save("three")]`), ["Latest two", "Saved"]);
});

test("a second tab that saved before the browser answered may not go on saving", async (t) => {
  const { page, base, context } = await visit(t, "probe");
  const first = await open(page, base);
  await until("the lock", () => first("(await navigator.locks.query()).held.length"));
  const second = await context.newPage();
  await second.goto(new URL("/empty.html", base).href);
  await second.evaluate(`import("${base}probe.js").then(async (probe) => {
    await probe.default({ module_or_path: "${base}probe_bg.wasm" });
    window.slot = new probe.Saves();
    slot.save("early");
  })`);
  await until("its place in the queue", () => first("(await navigator.locks.query()).pending.length"));
  assert.equal(await second.evaluate(`slot.save("late")`), "Conflict None");
  assert.deepEqual(await first(`[slot.load(), slot.save("mine")]`), ["Latest early", "Saved"]);
});
