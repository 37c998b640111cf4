// Any part of a name or a title is found, but only whole words of the rest.

/** Upper case also makes "ß" into "SS". @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().replaceAll("×", "X");

/** @param {string} text */
const wordsOf = (text) => fold(text).replaceAll("\\", "/").split(/[\s,]+/).filter(Boolean);

const searchable = report.items.map((item) => ({
  item,
  text: wordsOf(`${item.name} ${item.words}`).join(" "),
  facts: wordsOf([item.kind, ...item.facts, item.twin === null ? "" : "duplicate"].join(" ")),
}));

/** @param {Item} item @param {string} only is what an overlay does to it, "duplicate", or nothing */
const isAmong = (item, only) => !only || item.change === only || (only === "duplicate" && item.twin !== null);

/** @param {string} query @returns {Item[]} */
function search(query) {
  const words = wordsOf(query);
  const found = searchable.filter(({ text, facts }) => words.every((it) => text.includes(it) || facts.includes(it)));
  return found.map(({ item }) => item);
}
