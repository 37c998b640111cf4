// Keeps the page in step with its address.

const searchBox = /** @type {HTMLInputElement} */ (find("input"));
const orderBox = /** @type {HTMLSelectElement} */ (find("select"));
const viewer = /** @type {HTMLDialogElement} */ (find("dialog"));
const alphabet = new Intl.Collator("en", { numeric: true });

/** @type {Address | undefined} */
let shownList;

function showList() {
  const { q = "", kind = "", sort = "" } = address();
  if (shownList?.q === q && shownList.kind === kind && shownList.sort === sort) return;
  const isOnlySorted = shownList?.q === q && shownList.kind === kind;
  shownList = { q, kind, sort };
  if (searchBox.value !== q) searchBox.value = q;
  orderBox.value = sort;

  const found = search(q);
  /** @param {string} wanted */
  const ofKind = (wanted) => found.filter((item) => (wanted ? item.kind === wanted : true));
  const tabs = Object.entries({ "": "Everything", ...KINDS }).map(([each, title]) => {
    const [count, ariaCurrent] = [ofKind(each).length, each === kind ? "page" : null];
    const tab = make("a", { ariaCurrent, ...leadingTo({ kind: each }) }, `${title} `, make("small", {}, `${count}`));
    return count || each === kind || !each ? tab : "";
  });
  find("nav").replaceChildren(...tabs);

  const items = ofKind(kind);
  if (sort === "size" || sort === "video") items.sort((a, b) => b[sort] - a[sort]);
  else items.sort((a, b) => alphabet.compare(a.name, b.name));
  const noun = kind || "item";
  const matches = items.length ? `${counted(items.length, noun)} with “${q}”` : `No ${noun} matches “${q}”`;
  find("#found").textContent = q ? matches : counted(items.length, noun);
  find("#sizes").hidden = Boolean(q || kind);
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
viewer.onclose = () => !viewer.open && address().show && go({ show: "" }, false);
viewer.addEventListener("click", (click) => click.target === viewer && viewer.close());
addEventListener("hashchange", follow);
follow();
