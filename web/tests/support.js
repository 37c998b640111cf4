// Serves what .ci/web has built, and drives Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Frame} Frame */
/** @typedef {(bytes: Buffer, response: import("node:http").ServerResponse) => void} Fault */

export const BUILT = process.env.MTON_WEB_BUILT ?? "";
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
});
after(() => browser.close());

/** @param {string[]} args */
export const packer = (...args) => execFileSync(process.env.PACKER ?? "packer", args, { maxBuffer: 1 << 28 });

/**
 * A browser with empty storage, and a server of its own that has a folder of BUILT below a sub-path.
 * @param {import("node:test").TestContext} test
 * @param {string} folder
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visit(test, folder, options) {
  /** @type {Map<string, Fault>} */
  const faults = new Map();
  const server = createServer(async (request, response) => {
    const name = request.url?.match(/^\/html\/1234\/([\w.]+)$/)?.[1];
    const type = TYPES[extname(request.url ?? "")] ?? "application/octet-stream";
    response.setHeader("content-type", type);
    if (request.url === "/empty.html") return response.end("<!doctype html><link rel=icon href=data:,>");
    const bytes = name && (await readFile(join(BUILT, folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    (faults.get(name) ?? (() => response.end(bytes)))(bytes, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  test.after(async () => {
    await context.close();
    server.closeAllConnections();
    server.close();
  });
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { context, faults, port, base: `http://127.0.0.1:${port}/html/1234/`, page: await context.newPage() };
}

/**
 * The deadline only keeps a failure from hanging.
 * @param {string} what
 * @param {() => Promise<unknown>} isSo
 */
export async function until(what, isSo) {
  for (const start = Date.now(); !(await isSo()); await new Promise((wake) => setTimeout(wake, 50))) {
    if (Date.now() - start > 60_000) throw new Error(`never happened: ${what}`);
  }
}
