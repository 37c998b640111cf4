// One asset, close up.

/**
 */

const MORE_BUDGET = "Make the report with a larger --budget for all of it.";

/** @param {Item} item */
const link = (item) => make("a", leadingTo({ show: keyOf(item) }), item.name);

/** @param {Item} item */
function view(item) {
  const first = original(item);
  const sizes = [`${bytes(item.size)} ${item.place ? "of its page" : "in the pack"}`];
  if (item.video) sizes.push(`${bytes(item.video)} of video memory`);
  const stored = item.counted_elsewhere ? ", and stored once." : ", but stored again. Identical files are stored once.";
  return make(
    "article",
    {},
    make("form", { method: "dialog", className: "heading" }, make("h2", {}, item.name), make("button", {}, "Close")),
    make("p", {}, [...sizes, ...item.facts].join(" · ")),
    first !== item && make("p", {}, "The same as ", link(first), stored),
    item.sheet ? player(item.sheet) : item.wave ? listener(item.wave, first.clip) : item.kind !== "blob" && picture(first),
    item.legend && make("p", { className: "legend" }, ...item.legend.map(swatch)),
    item.strings && make("table", {}, ...item.strings.map((row) => make("tr", {}, ...row.map((it) => make("td", {}, it))))),
    item.solution && make("p", {}, "Solution: ", make("code", {}, item.solution)),
    item.place && onPage(report.items[item.place[0]], item.place[1]),
  );
}

/** @param {Item} item */
function picture({ picture, kind }) {
  const why = kind === "map" ? "If its tilesets are in another pack, report on that with --mount. " : "";
  if (!picture) return make("p", {}, `It isn't drawn. ${why}${MORE_BUDGET}`);
  return zoomable(make("img", { src: urlOf(picture), alt: "" }), picture);
}

/** @param {HTMLImageElement} image @param {Picture} picture @param {HTMLElement[]} controls */
function zoomable(image, { width, height, shrunk }, ...controls) {
  const fit = Math.min((Math.min(innerWidth, 1100) - 70) / width, (innerHeight * 0.55) / height, 16);
  const shown = make("output", {});
  let zoom = fit < 1 ? fit : Math.floor(fit);
  /** To the next power of two. @param {number} step */
  const change = (step) => {
    if (step) zoom = 2 ** Math.min(Math.max((step > 0 ? Math.floor : Math.ceil)(Math.log2(zoom)) + step, -8), 6);
    Object.assign(image, { width: Math.max(width * zoom, 1), height: Math.max(height * zoom, 1) });
    image.className = zoom < 1 || shrunk ? "" : "sharp";
    shown.value = `${Math.round(zoom * 100)}%`;
  };
  change(0);
  const out = make("button", { ariaLabel: "Zoom out", onclick: () => change(-1) }, "−");
  const into = make("button", { ariaLabel: "Zoom in", onclick: () => change(1) }, "+");
  return make(
    "div",
    {},
    make("div", { className: "controls" }, out, shown, into, ...controls),
    make("div", { className: "stage" }, image),
    shrunk && make("p", {}, `This copy has fewer pixels than the pack's. ${MORE_BUDGET}`),
  );
}

/** @param {Item} page @param {number[]} place */
function onPage(page, [x, y, width, height]) {
  const caption = make("p", {}, `At ${x}, ${y} on `, link(page));
  const whole = original(page).picture;
  if (!whole) return caption;
  const frame = make("i", {});
  const [across, down] = [100 / whole.width, 100 / whole.height];
  frame.style.cssText = `left:${x * across}%;top:${y * down}%;width:${width * across}%;height:${height * down}%`;
  const shownWidth = Math.min(whole.width * 4, 720);
  const image = make("img", { src: urlOf(whole), width: shownWidth, alt: "", className: whole.width < 720 ? "sharp" : "" });
  return make("div", {}, caption, make("div", { className: "page" }, image, frame));
}

/** @param {[string, number[]]} entry */
function swatch([name, [red, green, blue]]) {
  const colour = make("i", {});
  colour.style.background = `rgb(${red} ${green} ${blue})`;
  return make("span", {}, colour, name);
}

/** @param {Sheet} sheet */
function player(sheet) {
  const first = frameOf(sheet, 0);
  if (!first) return make("p", {}, "Its frames aren't in this report.");
  const tags = [...sheet.animations, { name: "every frame", frames: [...sheet.frames.keys()], direction: "forward" }];
  const choice = make("select", { ariaLabel: "Animation" }, ...tags.map((tag) => make("option", {}, tag.name)));
  const [image, caption] = [make("img", { alt: "" }), make("output", {})];
  let [step, timer] = [0, 0];
  const show = () => {
    const { frames, direction } = tags[choice.selectedIndex];
    const there = direction.endsWith("reverse") ? frames.toReversed() : frames;
    const cycle = direction.startsWith("ping") ? [...there, ...there.slice(1, -1).reverse()] : there;
    const number = cycle[step++ % cycle.length];
    image.src = urlOf(frameOf(sheet, number) ?? first);
    caption.value = `frame ${number}`;
    clearTimeout(timer);
    timer = window.setTimeout(() => image.isConnected && show(), Math.max(sheet.frames[number].ms, 10));
  };
  choice.onchange = () => {
    step = 0;
    show();
  };
  show();
  return zoomable(image, first, choice, caption);
}

/** @param {Wave} wave @param {Clip | null} clip */
function listener(wave, clip) {
  const [cursor, canvas] = [make("i", {}), waveform(wave)];
  const drawn = make("div", { className: "wave" }, canvas, cursor);
  if (!clip) return make("div", {}, drawn, make("p", {}, `There was no room for the sound. ${MORE_BUDGET}`));
  const audio = make("audio", { controls: true, src: `data:audio/${clip.format};base64,${clip.file}` });
  audio.ontimeupdate = () => cursor.style.setProperty("left", `${(audio.currentTime / wave.seconds) * 100}%`);
  canvas.onclick = (click) => {
    audio.currentTime = (click.offsetX / canvas.clientWidth) * wave.seconds;
    audio.play();
  };
  const note = clip.sample_seconds && `This is a sample of its first ${clip.sample_seconds.toFixed(1)} s. ${MORE_BUDGET}`;
  return make("div", {}, drawn, audio, note ? make("p", {}, note) : null);
}
