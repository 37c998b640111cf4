// The list of assets. Cards are made as they near the screen.

const BATCH = 120;
const [BOX_WIDTH, BOX_HEIGHT] = [148, 112];

/** @type {Item[]} */
let waiting = [];
const nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && addCards(), { rootMargin: "100%" });

/** @param {Item[]} items */
function showCards(items) {
  waiting = [...items];
  find("#cards").replaceChildren();
  addCards();
}

function addCards() {
  find("#cards").append(...waiting.splice(0, BATCH).map(card));
  // Observing anew reports whether the end is still near.
  nearEnd.disconnect();
  if (waiting.length) nearEnd.observe(find("#end"));
}

/** @param {Item} item */
function card(item) {
  const size = `${bytes(sizeOf(item).size)}${sizeOf(item).of}`;
  return make(
    "a",
    { className: "card", ...leadingTo({ show: keyOf(item) }) },
    make("div", { className: "drawing" }, item.wave ? waveform(item.wave) : (thumbnail(item) ?? item.kind)),
    make("b", {}, item.name),
    item.twin !== null && make("mark", {}, "duplicate"),
    make("small", {}, [size, ...item.facts].join(" · ")),
  );
}

/** @param {Item} item */
function thumbnail(item) {
  const picture = item.sheet ? frameOf(item.sheet, 0) : original(item).picture;
  if (!picture) return undefined;
  const fit = Math.min(BOX_WIDTH / picture.width, BOX_HEIGHT / picture.height);
  const zoom = fit < 1 ? fit : Math.min(Math.floor(fit), 6);
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(side * zoom, 1));
  return make("img", { src: urlOf(picture), width, height, alt: "", className: zoom < 1 ? "" : "sharp" });
}

/** @param {Wave} wave */
function waveform({ columns, seconds, looped_seconds }) {
  const canvas = make("canvas", { width: columns.length * 3, height: 128 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [start, end] = (looped_seconds ?? [0, 0]).map((time) => (time / seconds) * canvas.width);
  pen.fillStyle = "#f5a62344";
  pen.fillRect(start, 0, end - start, canvas.height);
  pen.fillStyle = "#4a86e8";
  for (const [at, [low, high]] of columns.entries()) pen.fillRect(at * 3, 63 - high / 2, 3, (high - low) / 2 + 2);
  return canvas;
}
