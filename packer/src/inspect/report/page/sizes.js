// Where the bytes go: by folder, by file and by kind.

/**
 * @typedef {{ label: string, size: number, video: number, items: Item[] }} Group
 */

const ROWS_AT_ONCE = 12;

// A page is in the tables only for what none of its sprites accounts for.
const listed = report.items.filter((item) => item.kind !== "page" || item.counted[0] > 0);
const totalSize = sum(listed, "size");

/** Largest first. @param {Item[]} items @param {(item: Item) => string} labelOf @returns {Group[]} */
function groups(items, labelOf) {
  /** @type {Map<string, Item[]>} */
  const found = new Map();
  for (const item of items) found.get(labelOf(item))?.push(item) ?? found.set(labelOf(item), [item]);
  const all = [...found].map(([label, items]) => ({ label, items, size: sum(items, "size"), video: sum(items, "video") }));
  return all.sort((a, b) => b.size - a.size);
}

/** @param {Group} group */
function cells({ label, size, video, items }) {
  const share = `${((size * 100) / (totalSize || 1)).toFixed(1)}%`;
  const name = make("span", {}, label, items.every((it) => it.twin !== null) && make("mark", {}, "duplicate"));
  name.style.setProperty("--share", share);
  return [name, ...[bytes(size), share, video ? bytes(video) : ""].map((text) => make("span", {}, text))];
}

/** @param {Group} group */
function fileRow(group) {
  const { items } = group;
  const whole = items.length === 1 ? items[0] : items.find((it) => it.name === it.file);
  const target = whole ? { show: keyOf(whole) } : { q: items[0].file };
  return make("a", { className: "row", ...leadingTo(target) }, ...cells(group));
}

/** @param {Group[]} all @param {(group: Group) => HTMLElement} row @param {number} [count] @returns {HTMLElement[]} */
function rows(all, row, count = ROWS_AT_ONCE) {
  const rest = all.slice(count);
  const size = rest.reduce((total, group) => total + group.size, 0);
  const more = make("button", { className: "more" }, `${rest.length} more, ${bytes(size)}`);
  more.onclick = () => more.replaceWith(...rows(rest, row, Math.min(count * 4, 1000)));
  return [...all.slice(0, count).map(row), ...(rest.length ? [more] : [])];
}

/** What is in a folder. One that holds only another is passed over. @param {Item[]} items @param {number} start */
function tree(items, start) {
  /** @param {number} from */
  const below = (from) => groups(items, ({ file }) => file.slice(start, file.indexOf("/", from) + 1 || undefined));
  let children = below(start);
  while (children.length === 1 && children[0].label.endsWith("/")) children = below(start + children[0].label.length);
  // What they all start with tells nothing apart.
  const shared = children[0]?.label.slice(0, -1).lastIndexOf("/") + 1;
  const made = rows(children, (group) => {
    const short = { ...group, label: group.label.slice(shared) };
    if (!group.label.endsWith("/")) return fileRow(short);
    const folder = make("details", {}, make("summary", { className: "row" }, ...cells(short)));
    const fill = () => folder.append(make("div", {}, ...tree(group.items, start + group.label.length)));
    folder.addEventListener("toggle", fill, { once: true });
    return folder;
  });
  return shared ? [make("small", {}, `in ${children[0].label.slice(0, shared)}`), ...made] : made;
}

/** @param {string} title @param {HTMLElement[]} body */
function table(title, body) {
  const headings = [title, "Size", "Share", "Video"].map((text) => make("span", {}, text));
  return make("div", { className: "table" }, make("div", { className: "row head" }, ...headings), ...body);
}

/** @param {string} change */
function patched(change) {
  const count = report.items.filter((item) => item.change === change).length;
  return count > 0 && make("p", {}, `The overlay has ${change} `, make("a", leadingTo({ only: change }), counted(count, "asset")));
}

function sizes() {
  const twins = listed.filter((item) => item.twin !== null);
  const lessened = report.items.filter((it) => it.picture?.wants_room || it.clip?.sample_seconds).length;
  /** @param {Group} group */
  const kindRow = (group) =>
    make("a", { className: "row", ...leadingTo({ kind: group.items[0].kind, sort: "size" }) }, ...cells(group));
  return make(
    "div",
    {},
    make("h2", {}, `${bytes(totalSize)} of assets, ${bytes(sum(listed, "video"))} of video memory`),
    make(
      "p",
      {},
      ...report.files.map(([name, size]) => `The file ${name} is ${bytes(size)}. `),
      "A sprite counts as its share of its atlas page: by area, or if that is compressed, by its size compressed alone. ",
      twins.length > 0 && make("a", leadingTo({ only: "duplicate" }), counted(twins.length, "duplicate")),
      twins.length > 0 && ` add${twins.length === 1 ? "s" : ""} ${bytes(sum(twins, "size"))}. `,
      lessened > 0 && `To keep within ${bytes(report.budget)}, this page shrinks or cuts ${counted(lessened, "asset")}.`,
    ),
    ...["added", "changed"].map(patched),
    report.removed.length > 0 &&
      make(
        "details",
        { id: "removed", open: report.removed.length <= ROWS_AT_ONCE },
        make("summary", {}, `The overlay removes ${counted(report.removed.length, "asset")}`),
        make("pre", {}, report.removed.join("\n")),
      ),
    make(
      "div",
      { className: "tables" },
      table("Folders", tree(listed, 0)),
      table("Largest files", rows(groups(listed, (item) => item.file), fileRow)),
      table("Kinds", groups(listed, (item) => KINDS[item.kind]).map(kindRow)),
    ),
  );
}
