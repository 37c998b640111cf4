// Hides the cards whose captions lack any of the words typed.
(() => {
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const found = /** @type {HTMLOutputElement} */ (document.getElementById("found"));
  const sizes = /** @type {HTMLElement} */ (document.getElementById("sizes"));
  const groups = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cards, .assets"));

  /** @type {(text: string) => string} */
  const fold = (text) => text.normalize("NFC").toLowerCase();

  const cards = Array.from(document.querySelectorAll("figure"), (card) => ({
    card,
    caption: fold(card.querySelector("figcaption")?.textContent ?? ""),
  }));

  search.addEventListener("input", () => {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    let shown = 0;
    for (const { card, caption } of cards) {
      card.hidden = !words.every((word) => caption.includes(word));
      shown += card.hidden ? 0 : 1;
    }
    for (const group of groups) {
      group.hidden = group.querySelector("figure:not([hidden])") === null;
    }
    sizes.hidden = words.length > 0;
    document.body.classList.toggle("few", shown <= 600 && words.length > 0);
    found.value = words.length > 0 ? `${shown} of ${cards.length}` : "";
  });
})();
