// Times a tick of the swarm in Chromium, from the archive that `ship` makes, beside a native one.
// It wants `cargo build --release`, and takes the number of bodies.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, serve, target } from "./stage.js";

const cuelight = join(target, "release/cuelight");
const bodies = Number(process.argv[2] ?? 10_000);
const [ROUNDS, TICKS] = [9, 300];

/** Boxes of 8 px over a tenth of the area, each in a cell of its own. */
function swarm() {
  let seed = 1;
  const within = (reach) => Math.round(((seed = (seed * 48271) % 0x7fffffff) / 2 ** 30 - 1) * reach);
  const [columns, pitch] = [Math.ceil(Math.sqrt(bodies)), 25.3];
  const actors = Array.from({ length: bodies }, (_, index) => {
    const cell = (index * 7919) % columns ** 2;
    const [x, y] = [cell % columns, Math.floor(cell / columns)].map((at) => (at + 0.5) * pitch + within(8));
    return { x, y, vx: within(120), vy: within(120), width: 8, height: 8, physics: "dynamic", mass: 1, elasticity: 1 };
  });
  const world = { width: columns * pitch, height: columns * pitch };
  return JSON.stringify({ player: null, view: { width: 64, height: 64 }, world, actors });
}

/** A longer run less a shorter one, so that loading does not count. */
function nativeTick(level) {
  const [short, long] = [TICKS, 4 * TICKS].map((ticks) => {
    const began = performance.now();
    execFileSync(cuelight, ["run", level, "--ticks", ticks], { stdio: "ignore" });
    return performance.now() - began;
  });
  return (long - short) / (3 * TICKS);
}

/** Runs in the page. Frames of many ticks less frames of one, so that drawing does not count. */
function browserTick(frames) {
  const [many, first] = [13, cuelight.report().tick];
  const time = (ticks) => {
    clock.now += (ticks * 1000) / 60;
    const began = clock.real();
    wasm_exports.frame();
    return clock.real() - began;
  };
  let extra = 0;
  for (let frame = 0; frame < frames; frame++) extra += time(many) - time(1);
  return extra / (cuelight.report().tick - first - 2 * frames);
}

/** Runs in the page, whose time and frames are then ours to give. */
async function stopTheClock() {
  await new Promise((asked) => (window.requestAnimationFrame = asked));
  window.clock = { real: performance.now.bind(performance), now: performance.now() };
  performance.now = () => clock.now;
}

const folder = mkdtempSync(join(tmpdir(), "cuelight-"));
const level = join(folder, "swarm.json");
writeFileSync(level, swarm());
const [{ server, site }, browser] = [await serve(cuelight, level), await launch()];
try {
  const page = await browser.newPage({ viewport: { width: 64, height: 64 } });
  await page.goto(site);
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.evaluate(stopTheClock);
  const [native, web] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    web.push(await page.evaluate(browserTick, TICKS / 4));
    native.push(nativeTick(level));
  }
  const [ours, theirs] = [web, native].map((times) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`${bodies} bodies: ${ours.toFixed(3)} ms in Chromium, ${theirs.toFixed(3)} native, ${(ours / theirs).toFixed(2)}×`);
} finally {
  server.kill();
  await browser.close();
  rmSync(folder, { recursive: true });
}
