// One asset, close up.

/**
 */

const MORE_BUDGET = "Make the report with a larger --budget for all of it.";

const TOO_LARGE = "No picture is shown at more than 4,096 pixels a side.";
const SECONDS_BEFORE_LOOP_ENDS = 2;

/** @param {Item} item @param {Item} [sprite] is outlined on it */
const link = (item, sprite) => make("a", leadingTo({ show: keyOf(item), mark: sprite ? keyOf(sprite) : "" }), item.name);

/** @param {Item} item */
function view(item) {
  const first = original(item);
  const { size, video, of } = sizeOf(item);
  const sizes = [`${bytes(size)}${of || " in the pack"}`];
  if (video) sizes.push(`${bytes(video)} of video memory`);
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
    item.place && onPage(item, report.items[item.place[0]], item.place[1]),
  );
}

/** @param {Item} item */
function picture({ picture, kind }) {
  const why = kind === "map" ? "If its tilesets are in another pack, report on that with --mount. " : "";
  if (!picture) return make("p", {}, `It isn't drawn. ${why}${MORE_BUDGET}`);
  const image = make("img", { src: urlOf(picture), alt: "" });
  const shown = zoomable(image, picture);
  const place = kind === "page" && byKey.get(address().mark ?? "")?.place;
  if (place) {
    const marked = make("div", { className: "page marked" }, outline(picture, place[1]));
    image.replaceWith(marked);
    marked.prepend(image);
  }
  return shown;
}

/** @param {Picture} page @param {number[]} place */
function outline(page, [x, y, width, height]) {
  const frame = make("i", {});
  const [across, down] = [100 / page.width, 100 / page.height];
  frame.style.cssText = `left:${x * across}%;top:${y * down}%;width:${width * across}%;height:${height * down}%`;
  return frame;
}

/** @param {HTMLImageElement} image @param {Picture} picture @param {HTMLElement[]} controls */
function zoomable(image, { width, height, shrunk, wants_room }, ...controls) {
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
    shrunk && make("p", {}, `This copy has fewer pixels than the pack's. ${wants_room ? MORE_BUDGET : TOO_LARGE}`),
  );
}

/** @param {Item} sprite @param {Item} page @param {number[]} place */
function onPage(sprite, page, place) {
  const caption = make("p", {}, `At ${place[0]}, ${place[1]} on `, link(page, sprite));
  const whole = original(page).picture;
  if (!whole) return caption;
  const shownWidth = Math.min(whole.width * 4, 720);
  const image = make("img", { src: urlOf(whole), width: shownWidth, alt: "", className: whole.width < 720 ? "sharp" : "" });
  return make("div", {}, caption, make("div", { className: "page" }, image, outline(whole, place)));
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
  const [frames, ms] = [[...sheet.frames.keys()], sheet.frames.map((frame) => frame.ms)];
  const tags = [...sheet.animations, { name: "every frame", frames, ms, direction: "forward", repeat: 0 }];
  const choice = make("select", { ariaLabel: "Animation" }, ...tags.map((tag) => make("option", {}, tag.name)));
  const [image, caption] = [make("img", { alt: "" }), make("output", {})];
  let [step, timer] = [0, 0];
  const show = () => {
    const { frames, ms, direction, repeat } = tags[choice.selectedIndex];
    const there = direction.endsWith("reverse") ? [...frames.keys()].reverse() : [...frames.keys()];
    const turns = direction.startsWith("ping") && frames.length > 1;
    const cycle = turns ? [...there, ...there.slice(1, -1).reverse()] : there;
    // There and back are two passes, which share the frame between them.
    const steps = turns ? 1 + repeat * (frames.length - 1) : repeat * frames.length;
    const at = cycle[step++ % cycle.length];
    const hasEnded = repeat > 0 && step >= steps;
    image.src = urlOf(frameOf(sheet, frames[at]) ?? first);
    caption.value = `frame ${frames[at]}${hasEnded ? ", the end" : ""}`;
    clearTimeout(timer);
    if (!hasEnded) timer = window.setTimeout(() => image.isConnected && show(), Math.max(ms[at], 10));
  };
  const start = () => {
    step = 0;
    show();
  };
  choice.onchange = start;
  start();
  return zoomable(image, first, choice, make("button", { onclick: start }, "Play again"), caption);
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
  const loop = !note && wave.looped_seconds && looper(clip, wave.looped_seconds, audio);
  return make("div", {}, drawn, audio, loop, note ? make("p", {}, note) : null);
}

/**
 * An audio element leaves a gap where it repeats, and knows no loop points.
 * @param {Clip} clip @param {[number, number]} seconds @param {HTMLAudioElement} audio
 */
function looper(clip, [loopStart, loopEnd], audio) {
  const button = make("button", { className: "loop" }, "Hear the loop");
  /** @type {AudioContext | undefined} */
  let playing;
  button.onclick = async () => {
    playing?.close();
    playing = playing ? undefined : new AudioContext();
    button.textContent = playing ? "Stop" : "Hear the loop";
    const context = playing;
    if (!context) return;
    audio.pause();
    const buffer = await context.decodeAudioData(Uint8Array.from(atob(clip.file), (it) => it.charCodeAt(0)).buffer);
    if (context !== playing) return;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart, loopEnd });
    source.connect(context.destination);
    source.start(0, Math.max(loopEnd - SECONDS_BEFORE_LOOP_ENDS, loopStart));
    const watch = setInterval(() => {
      if (context === playing && !button.isConnected) button.click();
      if (context !== playing) clearInterval(watch);
    }, 100);
  };
  return button;
}
