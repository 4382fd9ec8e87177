// Gamepads, which a browser only tells of when asked.

import { report } from "./input.js";

/** In the order of the standard mapping. */
const BUTTONS = `south east west north left_shoulder right_shoulder left_trigger right_trigger
  select start left_stick right_stick up down left right`.split(/\s+/);
const AXES = ["stick_x", "stick_y"];

/** The value that each control was last reported with. */
const known = new Map();

/** Reports what has changed. All pads are one, and one that is unplugged lets go. */
export function pollPads() {
  const pads = connected();
  const furthest = (read) => pads.map(read).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0);
  const change = (name, value) => (known.get(name) ?? 0) !== value && known.set(name, value);
  AXES.forEach((name, index) => {
    const value = furthest((pad) => pad.axes[index]);
    if (change(name, value)) report(name, value);
  });
  BUTTONS.forEach((name, index) => {
    const isTrigger = name.endsWith("trigger");
    const value = furthest((pad) => Number(pad.buttons[index]?.[isTrigger ? "value" : "pressed"]));
    if (!change(name, value)) return;
    if (isTrigger) report(name, value);
    else report("key", `pad_${name}`, value > 0);
  });
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    // The page around an iframe can forbid them.
    return [];
  }
}
