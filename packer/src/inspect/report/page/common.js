// The report's data, and what every part of the page is made with.

/**
 * @typedef {{ png: string, width: number, height: number, shrunk: boolean, wants_room: boolean }} Picture
 * @typedef {{ file: string, format: string, sample_seconds: number | null }} Clip
 * @typedef {{ columns: [number, number][], seconds: number, looped_seconds: [number, number] | null }} Wave
 * @typedef {{ name: string, frames: number[], ms: number[], direction: string, repeat: number }} Tag
 * @typedef {{ frames: { texture: string, ms: number }[], animations: Tag[] }} Sheet
 *
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} name
 * @property {string} file
 * @property {string} words
 * @property {string[]} facts
 * @property {string | null} change
 * @property {number} size
 * @property {number} video
 * @property {number | null} twin
 * @property {boolean} counted_elsewhere
 * @property {[number, number]} counted What it adds to the totals of size and video memory.
 * @property {[number, number[]] | null} place
 * @property {Picture | null} picture
 * @property {Clip | null} clip
 * @property {Wave} [wave]
 * @property {Sheet} [sheet]
 * @property {[string, string][]} [strings] The first ids of a file, and their translations.
 * @property {string | null} [solution]
 * @property {[string, number[]][]} [legend]
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {{ files: [string, number][], items: Item[], removed: string[], budget: number }} */
const report = JSON.parse(find("#report").textContent ?? "");

/** @param {Item} item */
const keyOf = (item) => `${item.kind}:${item.name}`;
const byKey = new Map(report.items.map((item) => [keyOf(item), item]));

/** @type {Record<string, string>} */
const KINDS = {
  texture: "Textures",
  sheet: "Sheets",
  sound: "Sounds",
  level: "Levels",
  map: "Maps",
  font: "Fonts",
  strings: "Strings",
  blob: "Blobs",
  page: "Atlas pages",
};

/** Duplicates keep their picture and their sound in the first of them. @param {Item} item */
const original = (item) => report.items[item.twin ?? -1] ?? item;

/** @type {Map<string, Item[]>} */
const byFile = new Map();
for (const item of report.items) byFile.get(item.file)?.push(item) ?? byFile.set(item.file, [item]);

/** @param {Item[]} items @param {"size" | "video"} what */
const sum = (items, what) => items.reduce((total, item) => total + item.counted[what === "size" ? 0 : 1], 0);

/** A sheet or a font stands for its pictures too, as its file does in the tables. @param {Item} item */
function sizeOf(item) {
  const family = item.name === item.file && item.kind !== "page" ? (byFile.get(item.file) ?? []) : [];
  if (family.length > 1) return { size: sum(family, "size"), video: sum(family, "video"), of: " with its pictures" };
  return { size: item.size, video: item.video, of: item.place ? " of its page" : "" };
}

/** An overlay by itself may lack the frame. @param {Sheet} sheet @param {number} number */
function frameOf(sheet, number) {
  const item = byKey.get(`texture:${sheet.frames[number]?.texture}`);
  return item && original(item).picture;
}

/** @param {Picture} picture */
const urlOf = (picture) => `data:image/png;base64,${picture.png}`;

/**
 * Strings among the children become text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string | null | undefined | false)[]} children
 */
function make(name, properties, ...children) {
  const element = document.createElement(name);
  Object.assign(element, properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {number} count */
function bytes(count) {
  const power = Math.min(Math.floor(Math.log2(count || 1) / 10), 4);
  return power ? `${(count / 1024 ** power).toFixed(1)} ${"KMGT"[power - 1]}iB` : `${count} B`;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
