// A game as `cuelight ship` serves it, and Chromium to play it in.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");

/** Gives the server's process and its address, once the game is built. */
export async function serve(cuelight, game, ...flags) {
  const server = spawn(cuelight, ["ship", game, ...flags, "--serve", "0"], { stdio: [0, "pipe", 2] });
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const [site] = String(said).match(/http\S+/);
  return { server, site };
}

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}
