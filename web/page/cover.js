// What the page shows in the game's place, or over it.

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("p"));
const reload = /** @type {HTMLElement} */ (document.querySelector("button"));
const banner = /** @type {HTMLElement} */ (document.querySelector("aside"));
const MS_TO_READ = 10_000;

export const isCovered = () => !cover.hidden;

export function uncover() {
  cover.hidden = true;
}

/** @param {number} bytes */
export function advance(bytes) {
  progress.value += bytes;
}

/**
 * Only the first failure is shown, since it causes the others.
 * @param {string} message
 */
export function fail(message) {
  if (progress.hidden) return;
  cover.hidden = false;
  progress.hidden = true;
  reload.hidden = false;
  status.textContent = message;
}

/** @param {string} message */
export function warn(message) {
  banner.textContent = message;
  banner.hidden = false;
  setTimeout(() => {
    banner.hidden = true;
  }, MS_TO_READ);
}
