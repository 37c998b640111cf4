/** The game mixes stereo at this rate. */
const SAMPLE_RATE = 44100;
const FRAMES = 1024;
/** Enough to ride out a slow frame, and little enough that effects aren't late. */
const SECONDS_AHEAD = 0.1;

/**
 * Plays the game's sound from the first key, click or touch, since browsers allow none before.
 * @param {(samples: Float32Array) => void} mix
 */
export function playAfterInput(mix) {
  /** @type {AudioContext | undefined} */
  let context;
  const wake = () => {
    context ??= play(mix);
    context.resume();
  };
  for (const input of ["keydown", "pointerdown", "touchend"]) addEventListener(input, wake, { capture: true });
  // A hidden page's timers are too slow to keep up.
  document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : context?.resume()));
}

/** @param {(samples: Float32Array) => void} mix */
function play(mix) {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const samples = new Float32Array(FRAMES * 2);
  let frame = 0;
  setInterval(() => {
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (frame < now) frame = now + FRAMES;
    while (context.state === "running" && frame < now + SECONDS_AHEAD * SAMPLE_RATE) {
      mix(samples);
      const buffer = context.createBuffer(2, FRAMES, SAMPLE_RATE);
      for (const channel of [0, 1]) {
        buffer.copyToChannel(samples.filter((_, at) => at % 2 === channel), channel);
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(frame / SAMPLE_RATE);
      frame += FRAMES;
    }
  }, 15);
  return context;
}
