// Keys, the pointer and the wheel, as the events that host/src/window/page/mod.rs reads.

/** The keys whose codes do not become their names by rule. */
const NAMES = {
  Equal: "equals",
  Quote: "apostrophe",
  Backquote: "grave",
  NumpadAdd: "keypad_plus",
  NumpadSubtract: "keypad_minus",
  NumpadDecimal: "keypad_period",
};
/** By their bits in `buttons`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle"];
/** How far one notch scrolls, in pixels, in lines and in pages. */
const NOTCH = [100, 3, 1];

/** Unseen. It has the focus while text is wanted, for input methods and on-screen keyboards. */
const field = document.getElementById("typing");

let events = [];
let buttonsDown = 0;

export function report(...event) {
  events.push(event);
}

export function takeEvents() {
  const taken = events;
  events = [];
  return taken;
}

export function setFullScreen(full) {
  if (full === Boolean(document.fullscreenElement)) return;
  const change = full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  change?.catch(reportFullScreen);
}

export function setTextInput(isWanted) {
  field.hidden = !isWanted;
  if (document.hasFocus()) takeFocus();
}

export function listen() {
  addEventListener("keydown", (event) => key(event, true));
  addEventListener("keyup", (event) => key(event, false));
  addEventListener("blur", () => report("lost"));
  document.addEventListener("visibilitychange", () => report("lost"));
  // In an iframe the keyboard stays with the page around it, until it is asked for.
  addEventListener("pointerdown", takeFocus, { capture: true });
  addEventListener("click", takeFocus);
  document.addEventListener("fullscreenchange", reportFullScreen);
  field.addEventListener("input", (event) => event.isComposing || emptyField());
  field.addEventListener("compositionend", emptyField);
  addEventListener("contextmenu", (event) => isCovered() || event.preventDefault());
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    canvas.addEventListener(type, point);
  }
  // A finger leaves as it lifts, and its tap must still be seen where it was.
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && report("pointer"));
  canvas.addEventListener("wheel", turn, { passive: false });
}

function takeFocus() {
  if (!isCovered()) (field.hidden ? canvas : field).focus({ preventScroll: true });
}

function reportFullScreen() {
  report("full_screen", Boolean(document.fullscreenElement));
}

function emptyField() {
  for (const character of field.value) report("text", character);
  field.value = "";
}

function isCovered() {
  return !document.getElementById("notice").hidden;
}

function key(event, isDown) {
  const isForField = !field.hidden && (event.isComposing || /^(Dead|Process|Unidentified)$/.test(event.key));
  if (isCovered() || event.code === "F12" || (isDown && isForField)) return;
  const byRule = (event.code || event.key).replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "keypad_");
  const name = NAMES[event.code] ?? byRule.replace(/^(.+)(Left|Right)$/, "$2_$1");
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (!isShortcut || /^(Arrow|Space)/.test(event.code)) event.preventDefault();
  const isCharacter = isDown && !isShortcut && [...event.key].length === 1;
  if (isCharacter && !event.shiftKey && !event.altKey && !event.repeat) report("label", name, event.key);
  report("key", name, isDown);
  if (isCharacter) report("text", event.key);
}

function point(event) {
  // One finger is the pointer, even while others are on the stick and the buttons.
  if (event.type === "pointerdown" && !buttonsDown) canvas.setPointerCapture(event.pointerId);
  if (event.pointerType === "touch" && !canvas.hasPointerCapture(event.pointerId)) return;
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) * canvas.width) / box.width;
  const y = ((event.clientY - box.top) * canvas.height) / box.height;
  if (event.type !== "pointercancel") report("pointer", x, y);
  MOUSE_BUTTONS.forEach((name, bit) => {
    if ((event.buttons ^ buttonsDown) & (1 << bit)) report("key", name, Boolean(event.buttons & (1 << bit)));
  });
  buttonsDown = event.buttons;
}

function turn(event) {
  event.preventDefault();
  // Notches differ a little in length, and the game must not count what is left over.
  const notches = -event.deltaY / NOTCH[event.deltaMode];
  report("wheel", Math.abs(notches) < 0.5 ? notches : Math.round(notches));
}
