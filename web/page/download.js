/** With no byte for this long, a download has stalled. */
const MS_OF_SILENCE = 30_000;
const TRY_AGAIN = "Check your connection, and reload the page.";

/**
 * Fetches a file beside the page. A failure's message names it.
 * @param {string} name
 * @param {(bytes: number) => void} [onProgress] is told the size of each piece
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(name, onProgress) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), MS_OF_SILENCE);
  let timer = watch();
  /** @param {string} how */
  const giveUp = (how) => () => {
    throw new Error(`The download of ${name} ${stalled.signal.aborted ? "has stalled" : how}. ${TRY_AGAIN}`);
  };
  const response = await fetch(encodeURIComponent(name), { signal: stalled.signal }).catch(giveUp("did not start"));
  if (response.status === 404) throw new Error(`${name} is missing from the server. Please tell the game's author.`);
  if (!response.ok || !response.body) {
    throw new Error(`The server could not send ${name} (HTTP ${response.status}). Try again in a while.`);
  }
  const counted = new TransformStream({
    /** @param {Uint8Array} piece */
    transform(piece, controller) {
      clearTimeout(timer);
      timer = watch();
      onProgress?.(piece.length);
      controller.enqueue(piece);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counted)).arrayBuffer().catch(giveUp("was cut off"));
  clearTimeout(timer);
  return new Uint8Array(bytes);
}
