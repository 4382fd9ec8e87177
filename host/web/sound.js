// The mixer's sound, queued a little ahead in blocks that meet at the very sample.

const BLOCK = 1024;
/** In seconds. The lead doubles after a gap, so a slow machine trades delay for smoothness. */
const [LEAST_LEAD, MOST_LEAD] = [0.08, 0.32];
const GESTURES = ["keydown", "pointerdown", "pointerup"];

let context = null;
let isClosed = false;

/** `mix` gives so many stereo frames as the bytes of 16-bit samples. */
export function openAudio(sampleRate, mix) {
  let [next, lead] = [0, LEAST_LEAD];
  const queue = () => {
    if (isClosed) return;
    // Until it can be heard, sound is let go by, so that it does not come all at once.
    if (context?.state !== "running") return void mix(BLOCK);
    const now = Math.ceil(context.currentTime * sampleRate);
    if (next < now) {
      if (next > 0) lead = Math.min(2 * lead, MOST_LEAD);
      next = now + BLOCK;
    }
    for (; next < now + lead * sampleRate; next += BLOCK) play(new Int16Array(mix(BLOCK).buffer), next);
  };
  const wake = () => {
    if (isClosed) return;
    context ??= new AudioContext({ sampleRate });
    context.resume();
  };
  setInterval(() => document.hidden || queue(), 10);
  GESTURES.forEach((type) => addEventListener(type, wake));
  document.addEventListener("visibilitychange", () => {
    if (context && !isClosed) document.hidden ? context.suspend() : context.resume();
  });
  if (navigator.userActivation?.hasBeenActive) wake();
}

export function closeAudio() {
  isClosed = true;
}

function play(samples, atFrame) {
  const buffer = context.createBuffer(2, BLOCK, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < BLOCK; frame++) channel[frame] = samples[2 * frame + side] / 32768;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(atFrame / context.sampleRate);
}
