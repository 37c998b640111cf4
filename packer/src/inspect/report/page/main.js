// Keeps the page in step with its address.

const searchBox = /** @type {HTMLInputElement} */ (find("input"));
const orderBox = /** @type {HTMLSelectElement} */ (find("select"));
const viewer = /** @type {HTMLDialogElement} */ (find("dialog"));
const alphabet = new Intl.Collator("en", { numeric: true });

/** @type {Address | undefined} */
let shownList;

function showList() {
  const { q = "", only = "", kind = "", sort = "" } = address();
  const isOnlySorted = shownList?.q === q && shownList.only === only && shownList.kind === kind;
  if (isOnlySorted && shownList?.sort === sort) return;
  shownList = { q, only, kind, sort };
  if (searchBox.value !== q) searchBox.value = q;
  orderBox.value = sort;

  const found = search(q).filter((item) => isAmong(item, only));
  /** @param {string} wanted */
  const ofKind = (wanted) => found.filter((item) => (wanted ? item.kind === wanted : true));
  const tabs = Object.entries({ "": "Everything", ...KINDS }).map(([each, title]) => {
    const [count, ariaCurrent] = [ofKind(each).length, each === kind ? "page" : null];
    const tab = make("a", { ariaCurrent, ...leadingTo(each ? { kind: each } : { kind: "", only: "" }) }, `${title} `, make("small", {}, `${count}`));
    return count || each === kind || !each ? tab : "";
  });
  find("nav").replaceChildren(...tabs);

  const items = ofKind(kind);
  if (sort === "size" || sort === "video") items.sort((a, b) => sizeOf(b)[sort] - sizeOf(a)[sort]);
  else items.sort((a, b) => alphabet.compare(a.name, b.name));
  const noun = `${only} ${kind || "item"}`.trim();
  const matches = items.length ? `${counted(items.length, noun)} with “${q}”` : `No ${noun} matches “${q}”`;
  find("#found").textContent = q ? matches : counted(items.length, noun);
  find("#sizes").hidden = Boolean(q || only || kind);
  showCards(items);
  if (!isOnlySorted) scrollTo(0, 0);
}

function follow() {
  showList();
  const item = byKey.get(address().show ?? "");
  viewer.replaceChildren(item ? view(item) : "");
  if (!item) viewer.close();
  else if (!viewer.open) viewer.showModal();
}

/** @param {Address} change @param {boolean} isNewStep */
function go(change, isNewStep) {
  history[isNewStep ? "pushState" : "replaceState"](null, "", linkTo(change));
  follow();
}

document.title = find("h1").textContent = report.files.map(([name]) => name).join(" on ");
find("#sizes").append(sizes());
// A search is one step of the history, however many keys it took.
searchBox.oninput = () => go({ q: searchBox.value }, !address().q || !searchBox.value);
orderBox.onchange = () => go({ sort: orderBox.value }, true);
// All that is looked at in the viewer is one step of the history, which closing it takes back.
addEventListener("click", (click) => {
  const link = /** @type {Element} */ (click.target).closest("a");
  if (!link || !new URLSearchParams(link.hash.slice(1)).has("show") || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  if (viewer.open) history.replaceState(history.state, "", link.hash);
  else history.pushState("opened the viewer", "", link.hash);
  follow();
});
viewer.onclose = () => {
  if (viewer.open || !address().show) return;
  if (history.state) history.back();
  else go({ show: "", mark: "" }, false);
};
viewer.addEventListener("click", (click) => click.target === viewer && viewer.close());
addEventListener("hashchange", follow);
follow();
