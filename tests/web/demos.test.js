// The demos as `cuelight ship` serves them, in Chromium. scripts/test-web builds what this needs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { launch, root, serve, target } from "./stage.js";

const cuelight = join(target, "debug/cuelight");
const native = join(target, "debug/cuelight-macroquad");
const folder = mkdtempSync(join(tmpdir(), "cuelight-"));
let server, site, browser;

before(async () => {
  ({ server, site } = await serve(cuelight, join(root, "frontend-macroquad"), "--quick", "--tools"));
  browser = await launch();
});

after(async () => {
  server.kill();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A page of its own for a test, with a demo in it. `first` is run in it before all else. */
async function open(t, demo, first = () => {}) {
  const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  await page.addInitScript(first);
  await page.goto(`${site}?demo=${demo}`);
  return page;
}

const started = (page) => page.waitForFunction(() => cuelight.report()?.tick > 0);
const playerX = (page) => page.evaluate(() => cuelight.report().actors.player.x);

async function walkRight(page, key) {
  const from = await playerX(page);
  await page.keyboard.down(key);
  await page.waitForFunction((x) => cuelight.report().actors.player.x > x + 8, from);
  await page.keyboard.up(key);
}

/** Runs the recording, which must match `played` and have a hash, beside a copy of the demo's files. */
async function passesNatively(page, demo, played) {
  const recording = await page.evaluate(() => cuelight.recording());
  assert.match(recording, played);
  assert.match(recording, /hash/);
  const scenario = join(folder, demo, "play.yaml");
  cpSync(join(root, "fixtures", demo), dirname(scenario), { recursive: true });
  writeFileSync(scenario, recording);
  execFileSync(native, ["test", scenario], { stdio: "inherit" });
}

test("play with real keys is recorded, and passes natively with its hash", async (t) => {
  const page = await open(t, "vault");
  await started(page);
  await walkRight(page, "ArrowRight");
  await passesNatively(page, "vault", /right/);
});

test("a game in Rust is played with keys and the mouse, and passes natively", async (t) => {
  const page = await open(t, "siege");
  await started(page);
  await page.keyboard.press("e");
  await page.waitForFunction(() => cuelight.report().vars.wave === 1);
  await page.mouse.move(400, 100);
  await page.mouse.down();
  await walkRight(page, "d");
  await passesNatively(page, "siege", /click/);
});

/** Presses each key in a tick of its own. */
async function tap(page, ...keys) {
  for (const key of keys) {
    const tick = await page.evaluate(() => cuelight.report().tick);
    await page.keyboard.press(key);
    await page.waitForFunction((tick) => cuelight.report().tick > tick + 5, tick);
  }
}

test("text is typed into a field, by keys and by an input method, and passes natively", async (t) => {
  const page = await open(t, "siege");
  await started(page);
  await tap(page, "s", "e", "s", "e");
  await page.keyboard.type("Wp");
  await page.keyboard.insertText("é");
  await page.waitForFunction(() => cuelight.report().vars.address.endsWith("7777Wpé"));
  await passesNatively(page, "siege", /é/);
});

test("in an iframe a click brings the keys back, and neither they nor the wheel scroll the page", async (t) => {
  const page = await browser.newPage({ viewport: { width: 480, height: 320 }, deviceScaleFactor: 1.5 });
  t.after(() => page.close());
  const body = `<body style="height: 999px"><input><iframe src="/?demo=vault" width="400" height="240"></iframe>`;
  await page.route("**/around.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site}around.html`);
  const [, game] = page.frames();
  await game.waitForFunction(() => window.cuelight?.report()?.tick > 0, null, { timeout: 120_000 });
  await page.click("body > input");
  await page.mouse.click(200, 150);
  await page.mouse.wheel(0, 100);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await game.waitForFunction(() => /down[^]*jump/.test(cuelight.recording()));
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.deepEqual(await game.evaluate(() => [canvas.width, canvas.height]), [600, 360]);
});

/** Leaves the title of `hollow` by its first choice that can be taken, and then by the next screen's. */
async function enterHome(page) {
  await started(page);
  while (!(await page.evaluate(() => cuelight.report().level))) await tap(page, "e");
}

test("a slot outlives the page, and the game is continued from it", async (t) => {
  const page = await open(t, "hollow");
  await enterHome(page);
  await page.waitForFunction(() => localStorage.length > 0);
  await page.reload();
  await started(page);
  assert.deepEqual(await page.evaluate(() => cuelight.report().slots), ["auto"]);
  await enterHome(page);
});

test("with storage blocked the game plays, and complains", async (t) => {
  const page = await open(t, "hollow", () => {
    Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  });
  const lines = [];
  page.on("console", (line) => lines.push(line.text()));
  await enterHome(page);
  await tap(page, "e");
  assert.match(lines.join("\n"), /full or blocked/);
});

test("the levels are played as they were parsed for shipping", async (t) => {
  const page = await open(t, "vault");
  await page.route("**/levels.js", async (route) => {
    const body = await (await route.fetch()).text();
    route.fulfill({ contentType: "text/javascript", body: body.replaceAll("Vault", "Taped") });
  });
  await page.reload();
  await started(page);
  assert.equal(await page.title(), "Taped");
});

test("without WebGL the page says so", async (t) => {
  const page = await open(t, "vault", () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.getByText("needs WebGL").waitFor();
  assert.equal(await page.evaluate(() => cuelight.report()), null);
});

test("every scenario passes under WebAssembly, with its pinned hashes", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const path = join(target, "wasm32-unknown-unknown/release/examples/pinned.wasm");
  await page.route("**/pinned.wasm", (route) => route.fulfill({ path }));
  await page.goto(`${site}LICENSES.txt`);
  const outcome = await page.evaluate(async () => {
    const [{ Program }, faults] = [await import("/program.js"), []];
    const bytes = await (await fetch("/pinned.wasm")).arrayBuffer();
    const exports = await new Program({ log: (line) => faults.push(line) }).load(bytes, {});
    return { status: exports.main(), faults };
  });
  assert.deepEqual(outcome, { status: 0, faults: [] });
});
