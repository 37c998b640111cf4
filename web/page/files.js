// Files to and from the player's own device.

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offerFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

const chooser = Object.assign(document.createElement("input"), { type: "file" });
/** @type {Uint8Array[]} */
const chosen = [];

chooser.addEventListener("change", async () => {
  for (const file of chooser.files ?? []) chosen.push(new Uint8Array(await file.arrayBuffer()));
  // Otherwise choosing the same file again would be no change.
  chooser.value = "";
});

export const askForFile = () => chooser.click();
export const takeFile = () => chosen.shift();
