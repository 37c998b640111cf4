// What the page shows is all in its address, so Back, reloading and links work.

/** @typedef {Partial<Record<"q" | "only" | "kind" | "sort" | "show" | "mark", string>>} Address */

/** @returns {Address} */
const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Address} change */
function linkTo(change) {
  const parts = Object.entries({ ...address(), ...change }).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`;
}

/** Links are made once, and the rest of the address may change after that. @param {Address} change */
const leadingTo = (change) => ({
  href: linkTo(change),
  /** @this {GlobalEventHandlers} */
  onclick() {
    Object.assign(this, { href: linkTo(change) });
  },
});
