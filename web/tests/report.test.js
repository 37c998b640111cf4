// `packer report`, opened as a file.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BUILT, PHONE, packer, until, visit } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const TRAP = "</script><img src=x onerror=document.body.remove()>";
const SOURCES = join(BUILT, "report/assets");
const [PACK, REPORT] = ["game.mton", "report.html"].map((name) => join(BUILT, "report", name));

/** A TGA of one colour. @param {number} width @param {number} height @param {number} colour */
function picture(width, height, colour) {
  const header = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 24, 0]);
  return Buffer.concat([header, Buffer.alloc(width * height * 3, Buffer.from([colour, colour >> 8, 200]))]);
}

rmSync(SOURCES, { recursive: true, force: true });
cpSync("bevy-mton/examples/assets", SOURCES, { recursive: true });
mkdirSync(join(SOURCES, "deep/er/many"), { recursive: true });
for (let n = 0; n < 4000; n++) writeFileSync(join(SOURCES, `deep/er/many/${n}.tga`), picture(2, 2, n));
for (const [name, contents] of Object.entries({
  "deep/er/font.tga": picture(128, 60, 1),
  "deep/er/wide.tga": picture(250, 250, 1),
  "deep/er/wide-again.tga": picture(250, 250, 1),
  "Café.tga": picture(17, 16, 1),
  "no-duplicate.tga": Buffer.concat([picture(6, 1, 7).subarray(0, 27), Buffer.alloc(9)]),
  "door.lvl": `title: ${TRAP}\nauthor: Ann\nsolution: r\ngrid:\n1.G\n`,
})) {
  writeFileSync(join(SOURCES, name), contents);
}
const RULES = [
  "match = 'Café.tga'\nbleed = true",
  "match = 'bump.wav'\nloop = [0, 441]",
  `match = 'no-duplicate.tga'\nkind = 'sheet'\ngrid = [3, 1]
animations.twice = { from = 0, to = 1, direction = 'ping_pong', repeat = 2 }`,
];
writeFileSync(join(SOURCES, "pack.toml"), RULES.map((rule) => `\n[[rule]]\n${rule}\n`).join(""), { flag: "a" });
packer("build", SOURCES, "-o", PACK);
packer("report", PACK, "-o", REPORT);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} [hash]
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(t, hash = "", options = { viewport: { width: 1280, height: 800 } }) {
  const { page } = await visit(t, "report", options);
  /** @type {unknown[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  t.after(() => assert.deepEqual(problems, []));
  await page.goto(`${pathToFileURL(REPORT)}#${hash}`);
  return page;
}

/** @param {Page} page */
const names = (page) => page.locator(".card b").allTextContents();

test("the tree opens, and the largest come first", async (t) => {
  const page = await open(t);
  const tree = page.locator(".table").first();
  await tree.getByText("deep/").click();
  await tree.getByText("many/").waitFor();
  const rows = await tree.locator("details .row > :first-child").allTextContents();
  assert.deepEqual(rows, ["deep/", "wide-again.tga", "many/", "font.tga", "wide.tgaduplicate"]);
  await page.selectOption("main select", "size");
  assert.deepEqual((await names(page)).slice(0, 2), ["deep/er/wide-again.tga", "deep/er/wide.tga"]);
});

test("cards are made only as they are scrolled to", async (t) => {
  const page = await open(t, "q=many/");
  assert((await names(page)).length < 500);
  await until("the last card", () => page.evaluate("(scrollTo(0, 1e9), document.querySelectorAll('.card').length === 4000)"));
});

test("search finds what was meant, from the top, and Back undoes it", async (t) => {
  const page = await open(t);
  await page.evaluate("scrollTo(0, 2000)");
  await page.fill("input", "MANY/39");
  assert.deepEqual([(await names(page)).length, await page.evaluate("scrollY")], [111, 0]);
  for (const query of ["cafe", "17x16", "17×16", "bled"]) {
    await page.fill("input", query);
    assert.deepEqual(await names(page), ["Café.tga"]);
  }
  await page.fill("input", "led");
  assert.equal(await page.textContent("#found"), "No item matches “led”");
  await page.goBack();
  await page.locator("#sizes").waitFor();
  assert.equal(await page.inputValue("input"), "");
  await page.goForward();
  await page.locator("#sizes").waitFor({ state: "hidden" });
  assert.equal(await page.inputValue("input"), "led");
});

test("a picture enlarges, and a sprite is shown on its page", async (t) => {
  const page = await open(t, "q=font");
  const width = async (/** @type {string} */ selector) => (await page.locator(selector).boundingBox())?.width;
  assert.equal(await width(".card img"), 128);
  await page.click(".card");
  assert.equal(await width(".stage img"), 128 * 7);
  await page.getByLabel("Zoom in").click();
  assert.equal(await width(".stage img"), 128 * 8);
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "hidden" });

  await page.fill("input", "tiles.png");
  await page.click(".card");
  assert(Number(await width(".page i")) > 0);
  await page.getByRole("link", { name: "all, page 0" }).click();
  await page.getByRole("heading", { name: "all, page 0" }).waitFor();
  await page.getByRole("button", { name: "Close" }).click();
  await page.waitForURL(/#q=tiles.png$/);
  await page.click(".card");
  await page.keyboard.press("Escape");
  await page.waitForURL(/#q=tiles.png$/);
});

test("sounds play, raw or streamed", async (t) => {
  for (const name of ["bump.wav", "surf.wav"]) {
    const page = await open(t, `show=sound:${name}`);
    await page.click(".wave canvas", { position: { x: 1, y: 5 } });
    await until("sound", () => page.evaluate("document.querySelector('audio').played.length > 0"));
  }
});

test("sheets play, maps are drawn, and a level's words are text", async (t) => {
  let page = await open(t, "show=sheet:hero.png");
  for (const frame of [1, 0]) await page.getByText(`frame ${frame}`).waitFor();
  page = await open(t, "show=map:island.tmx");
  await until("the map", () => page.evaluate("document.querySelector('.stage img').naturalWidth === 256"));
  page = await open(t, "show=level:door.lvl");
  const text = await page.innerText("dialog");
  for (const part of [TRAP, "by Ann", "Solution: r", "goal", "player"]) assert(text.includes(part), part);
});

test("it fits a phone", async (t) => {
  const page = await open(t, "", PHONE);
  await page.locator(".table").first().getByText("deep/").click();
  const row = await page.getByText("wide-again.tga", { exact: true }).boundingBox();
  assert(row && row.height < 30 && row.width > 120);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  await page.evaluate("scrollTo(0, 400)");
  assert(Number((await page.locator("header").boundingBox())?.y) < -300);
});

test("Back takes one press, however many cards were opened", async (t) => {
  const page = await open(t);
  await page.fill("input", "many/399");
  for (const card of [0, 1, 2]) {
    await page.locator(".card").nth(card).click();
    await page.keyboard.press("Escape");
    await page.waitForURL(/399$/);
  }
  await page.goBack();
  await page.locator("#sizes").waitFor();
});

test("a sprite keeps its outline on its page, and a sheet is as large as its row says", async (t) => {
  let page = await open(t, "show=texture:tiles.png");
  await page.getByRole("link", { name: "all, page 0", exact: true }).click();
  await page.locator(".stage .page i").waitFor();
  page = await open(t);
  const row = page.locator(".table").nth(0).getByRole("link", { name: "hero.png" });
  const size = await row.locator("span").nth(1).innerText();
  await row.click();
  assert.match(await page.innerText("dialog p"), new RegExp(`^${size} with its pictures`));
});

test("the link to duplicates lists only those", async (t) => {
  const page = await open(t);
  await page.getByRole("link", { name: /^\d+ duplicates?$/ }).click();
  await page.locator("#sizes").waitFor({ state: "hidden" });
  assert.deepEqual(await names(page), ["deep/er/wide.tga"]);
});

test("an animation ends after its repeats, and a sound is heard across its loop", async (t) => {
  let page = await open(t, "show=sheet:no-duplicate.tga");
  await page.getByText("frame 0, the end").waitFor();
  page = await open(t, "show=sound:bump.wav");
  await page.evaluate("AudioBufferSourceNode.prototype.start = function () { window.looped = [this.loop, this.loopEnd]; }, 0");
  await page.getByRole("button", { name: "Hear the loop" }).click();
  await page.waitForFunction("window.looped");
  assert.deepEqual(await page.evaluate("looped"), [true, 441 / 11025]);
});
