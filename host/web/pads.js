// Gamepads, which a browser only tells of when asked.

import { report } from "./input.js";

/** In the order of the standard mapping. */
const BUTTONS = `south east west north left_shoulder right_shoulder left_trigger right_trigger
  select start left_stick right_stick up down left right`.split(/\s+/);

/** For each pad's index, the value that each of its controls was last reported with. */
const known = new Map();

/** Reports what has changed. */
export function pollPads() {
  const pads = connected();
  for (const index of known.keys()) {
    if (!pads.some((pad) => pad.index === index) && known.delete(index)) report("pad", index, "unplugged");
  }
  for (const pad of pads) {
    if (!known.has(pad.index) && known.set(pad.index, new Map())) report("pad", pad.index, "plugged");
    const last = known.get(pad.index);
    const tell = (kind, name, value) => {
      if ((last.get(name) || 0) !== (value || 0) && last.set(name, value)) report("pad", pad.index, kind, name, value);
    };
    const triggers = [6, 7].map((index) => pad.buttons[index]?.value ?? 0);
    [0, 1, 2, 3].map((index) => pad.axes[index] ?? 0).concat(triggers).forEach((value, axis) => tell("axis", axis, value));
    BUTTONS.forEach((name, index) => {
      if (!name.endsWith("trigger")) tell("button", `pad_${name}`, Boolean(pad.buttons[index]?.pressed));
    });
  }
}

export function rumble(index, strength, duration) {
  const motors = connected().find((pad) => pad.index === index)?.vibrationActuator;
  // A browser that cannot refuses, and the game goes on without.
  motors?.playEffect("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength }).catch(() => {});
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    // The page around an iframe can forbid them.
    return [];
  }
}
