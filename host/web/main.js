// Loads the game and runs its frames. `canvas`, `importObject` and the two `wasm_` variables are
// those of gl.js, which is left to do the drawing and nothing else.

import { Program } from "./program.js";
import { download, showNotice } from "./notice.js";
import { listen, setFullScreen, setTextInput, takeEvents } from "./input.js";
import levels from "./levels.js";
import { pollPads, rumble } from "./pads.js";
import { offerTouch } from "./touch.js";
import { closeAudio, openAudio } from "./sound.js";
import { storage, unwritten } from "./storage.js";

/** A page that waits more milliseconds than this for a frame is taken to have been out of sight. */
const LONGEST_WAIT = 700;
/** A game that saves and quits on one tick has no frame left in which to say this. */
const NOT_SAVED = "Not saved: the browser's storage is full or blocked.";

const { game, bytes } = document.documentElement.dataset;
let isRunning = false;
let failure = null;

/** What the game can ask of the page. */
const services = {
  ...storage(game),
  events: () => (pollPads(), takeEvents()),
  demo: () => new URLSearchParams(location.search).get("demo"),
  level: (key) => levels[key],
  log: (line) => console.warn(line),
  setTitle: (title) => void (document.title = title),
  setFullScreen,
  setTextInput,
  showCursor: (isShown) => void (canvas.style.cursor = isShown ? "" : "none"),
  rumble,
  openAudio: (rate) => openAudio(rate, (frames) => program.bytes("cuelight_sound", frames)),
  download: (name, text) => void download(name, text),
  fail: (cause) => void (failure ??= cause),
  end: () => stop({ message: "Thanks for playing.", cause: unwritten.size ? NOT_SAVED : null, again: true }),
};
const program = new Program(services);

window.cuelight = {
  report: () => JSON.parse(program.text("cuelight_report")),
  recording: () => program.text(failure === null ? "cuelight_recording" : "cuelight_crash"),
};

function stop(notice) {
  isRunning = false;
  closeAudio();
  showNotice(notice);
}

/** Runs some of the game, and stops it for good if that fails. */
function attempt(work) {
  try {
    work();
  } catch (trap) {
    failure ??= String(trap);
  }
  if (failure === null) return;
  console.error(failure);
  let replay = null;
  try {
    replay = program.text("cuelight_crash");
  } finally {
    const advice = replay ? " Its author can see why from the replay, crash.yaml, in your downloads." : "";
    stop({ message: `The game has stopped.${advice}`, cause: failure, replay, again: true });
  }
}

/** Gives the canvas one pixel for each of the screen's. */
function fitCanvas() {
  const { width, height } = canvas.getBoundingClientRect();
  const size = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (size[0] === canvas.width && size[1] === canvas.height) return;
  [canvas.width, canvas.height] = size;
  if (isRunning) wasm_exports.resize(...size);
}

/** A hidden tab is given no frames, and the time until its next is not made up. */
function frame(lastEnded = performance.now()) {
  if (!isRunning) return;
  const idle = performance.now() - lastEnded;
  if (idle > LONGEST_WAIT) program.skipped += idle;
  fitCanvas();
  attempt(wasm_exports.frame);
  const ended = performance.now();
  requestAnimationFrame(() => frame(ended));
}

async function fetchProgram() {
  const response = await fetch("game.wasm");
  if (!response.ok) throw new Error(`game.wasm: ${response.status} ${response.statusText}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let arrived = 0, read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    arrived += read.value.length;
    document.querySelector("progress").value = Math.min(arrived, bytes);
  }
  return new Blob(chunks).arrayBuffer();
}

async function start() {
  document.querySelector("#message").textContent = "Loading…";
  if (!canvas.getContext("webgl2", { alpha: false, antialias: false })) {
    return stop({ message: "This game needs WebGL 2, which this browser lacks or has turned off." });
  }
  canvas.addEventListener("webglcontextlost", () =>
    stop({ message: "The browser has taken WebGL away from the game.", again: true }),
  );
  const drawing = { ...importObject.env, dpi_scale: () => 1, setup_canvas_size: fitCanvas, run_animation_loop() {} };
  wasm_exports = await program.load(await fetchProgram(), drawing);
  wasm_memory = wasm_exports.memory;
  attempt(wasm_exports.main);
  if (failure !== null) return;
  isRunning = true;
  listen();
  offerTouch(() => program.text("cuelight_buttons"));
  showNotice(null);
  frame();
}

start().catch((cause) => stop({ message: "The game could not be loaded.", cause: String(cause), again: true }));
