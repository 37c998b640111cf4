/**
 * Fetches a file beside the page. A failure's message names it.
 * @param {string} name
 * @param {(bytes: number) => void} [onProgress] is told the size of each piece
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(name, onProgress) {
  const response = await fetch(name).catch(() => {
    throw new Error(`${name} could not be fetched. Check your connection, and reload the page.`);
  });
  if (!response.ok || !response.body) {
    throw new Error(`${name} is missing from the server (HTTP ${response.status}). It belongs beside index.html.`);
  }
  const counted = new TransformStream({
    /** @param {Uint8Array} piece */
    transform(piece, controller) {
      onProgress?.(piece.length);
      controller.enqueue(piece);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counted)).arrayBuffer().catch(() => {
    throw new Error(`The download of ${name} was cut off. Check your connection, and reload the page.`);
  });
  return new Uint8Array(bytes);
}
