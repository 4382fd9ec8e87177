// A stick and the game's buttons, on a touch screen.

import { report, setFullScreen } from "./input.js";

const [controls, stick, knob, buttons, fullScreen] = ["touch", "stick", "knob", "buttons", "full-screen"].map(
  (id) => document.getElementById(id),
);

/** `describe` gives the JSON of each button's key, or null while there is no game. */
export function offerTouch(describe) {
  let shown = null;
  let isTouched = matchMedia("(pointer: coarse)").matches;
  const refresh = () => {
    const wanted = isTouched ? describe() : null;
    if (wanted === shown) return;
    shown = wanted;
    controls.hidden = wanted === null;
    // A button that is taken away while held would never come up.
    buttons.querySelectorAll(".held").forEach((held) => report("key", held.value, false));
    buttons.replaceChildren(...Object.entries(JSON.parse(wanted) ?? {}).map(button));
  };
  addEventListener("pointerdown", (event) => (isTouched ||= event.pointerType === "touch"));
  addEventListener("keydown", () => (isTouched = false));
  refresh();
  setInterval(refresh, 250);

  follow(stick, tilt);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => setFullScreen(!document.fullscreenElement);
}

function button([name, key]) {
  const element = document.createElement("button");
  element.textContent = name.replaceAll("_", " ");
  element.value = key;
  follow(element, (touch) => report("key", key, element.classList.toggle("held", touch !== null)));
  return element;
}

function tilt(touch) {
  const { left, top, width } = stick.getBoundingClientRect();
  const way = touch ? [touch.clientX - left, touch.clientY - top].map((at) => (at / width - 0.5) * 3) : [0, 0];
  const [x, y] = way.map((part) => part / Math.max(1, Math.hypot(...way)));
  knob.style.translate = `${x * 70}% ${y * 70}%`;
  report("axis", 0, x);
  report("axis", 1, y);
}

/** Calls `moved` with each event of a finger that came down on an element, and with null as it lifts. */
function follow(element, moved) {
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    moved(event);
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && moved(event);
  element.onpointerup = element.onpointercancel = () => moved(null);
}
