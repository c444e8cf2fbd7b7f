// What the browser tests and the web benchmark share: ghost, a loopback server, and Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const PATIENCE = Number(process.env.GHOST_PATIENCE ?? 120) * 1000; // Milliseconds.
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "ghost-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
let made = 0;

/** A path that is not taken. It is removed when the program ends. */
export const newPath = (name) => path.join(scratch, `${++made}-${name}`);

/** A new folder that holds `files`, by name. An object is written as JSON. */
export function folder(files) {
  const top = newPath("game");
  fs.mkdirSync(top);
  for (const [name, contents] of Object.entries(files)) {
    const plain = typeof contents === "string" || contents instanceof Uint8Array;
    fs.writeFileSync(path.join(top, name), plain ? contents : JSON.stringify(contents));
  }
  return top;
}

/** Runs a program with no display, sound card or real home. Returns {status, stdout, stderr}. */
export function attempt(program, ...words) {
  const env = { PATH: process.env.PATH, HOME: scratch, SDL_AUDIODRIVER: "dummy" };
  return spawnSync(program, words.map(String), { cwd: root, env, encoding: "utf8" });
}

export function run(program, ...words) {
  const result = attempt(program, ...words);
  assert.equal(result.status, 0, `${program} ${words.join(" ")}\n${result.error ?? result.stdout + result.stderr}`);
  return result.stdout;
}

export const ghost = (...words) => run(process.env.GHOST ?? path.join(root, "build/ghost"), ...words);

export function exportGame(game, name = "site", ...flags) {
  const out = newPath(name);
  ghost("export", game, "--target", "web", "-o", out, ...flags);
  return out;
}

/** Polls until `condition` gives a true value, and returns it. `what` may be a function. */
export async function until(what, condition, patience = PATIENCE) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what instanceof Function ? what() : what}`);
}

/**
 * Serves a folder as the plainest of hosts would: a type only for pages and scripts, and no other
 * header. `intercept(name, response)` may answer in its place, and then returns true.
 */
export async function serve(top, intercept = () => false) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    requests.push(name);
    if (await intercept(name, response)) return;
    const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(name)];
    fs.readFile(path.join(top, name), (error, bytes) =>
      response.writeHead(error ? 404 : 200, type && { "Content-Type": type }).end(bytes));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  server.on("connection", (socket) => socket.unref());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

/** Starts $CHROMIUM, or the chromium on the PATH, so that it reaches nothing but loopback. */
export function launch(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium").trim(),
    args: [
      "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
      "--autoplay-policy=document-user-activation-required",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-domain-reliability", "--disable-breakpad", "--disable-quic", "--no-pings",
      "--no-first-run", "--no-proxy-server",
      "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...flags,
    ],
  });
}

/** Runs in the page: adds to the options that it gives the player, and keeps what the run leaves. */
function adjustPlayer({ words, files }) {
  let player;
  const start = (options) => player({
    ...options,
    arguments: [...options.arguments, ...words],
    files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)])),
    onQuit(status, written) {
      globalThis.ending = { status, written };
      options.onQuit(status, written);
    },
  });
  Object.defineProperty(globalThis, "ghostPlayer", {
    get: () => player && start,
    set(value) {
      player = value;
    },
  });
}

/** Runs in the page: `loudness()` gives the peak that has just gone to the speakers of `audio`. */
function tapSound() {
  const connect = AudioNode.prototype.connect, samples = new Float32Array(8192);
  globalThis.loudness = () => 0;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: samples.length }));
      globalThis.audio = this.context;
      globalThis.loudness = () => {
        analyser.getFloatTimeDomainData(samples);
        return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
      };
    }
    return connect.call(this, target, ...rest);
  };
}

/** One tab, and what its console has shown. */
export class Tab {
  lines = [];
  #seen = 0;

  /** `words` are the player's flags, `files` texts for it to read, and `before` runs in the page. */
  static async open(context, url, { words = [], files = {}, before } = {}) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("console", (message) => tab.lines.push(message.text()));
    tab.page.on("pageerror", (error) => tab.lines.push(`uncaught ${error.stack ?? error}`));
    await tab.page.addInitScript(adjustPlayer, { words: words.map(String), files });
    await tab.page.addInitScript(tapSound);
    if (before) await tab.page.addInitScript(before);
    await tab.page.goto(url, { waitUntil: "commit" });
    return tab;
  }

  /** Waits for a line that matches, after those that earlier calls have matched. */
  expect(pattern, patience) {
    return until(() => `${pattern} in:\n${this.lines.join("\n")}`, () => {
      assert.deepEqual(this.lines.filter((line) => line.startsWith("uncaught")), []);
      const at = this.lines.findIndex((line, i) => i >= this.#seen && pattern.test(line));
      if (at < 0) return undefined;
      this.#seen = at + 1;
      return this.lines[at].match(pattern);
    }, patience);
  }

  started() {
    return this.page.waitForSelector("#cover[hidden]", { state: "attached" });
  }

  async message() {
    return (await this.page.waitForSelector("#message:not(:empty)")).textContent();
  }

  hearsSound() {
    return until("sound", async () => (await this.page.evaluate("loudness()")) > 0.01);
  }

  /** Puts fingers on these points, and lifts all others. */
  async fingers(...points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send("Input.dispatchTouchEvent", {
      type: points.length ? "touchStart" : "touchEnd",
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  }

  async screenshot() {
    const file = newPath("page.png");
    await this.page.screenshot({ path: file });
    return file;
  }

  /** Waits until the page shows a colour at a point of its screenshot. */
  shows(x, y, hex) {
    let seen;
    return until(() => `${hex} at ${x}, ${y}, where there is ${seen}`, async () =>
      (seen = run("convert", await this.screenshot(), "-alpha", "off", "-format", `%[hex:p{${x},${y}}]`, "info:")) === hex);
  }

  /** Ends the game as leaving the page does. */
  leave() {
    return this.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  }

  /** Waits for the game to end well, and copies out a file that it wrote. */
  async output(name) {
    await this.page.waitForFunction("globalThis.ending");
    assert.equal(await this.page.evaluate("ending.status"), 0, this.lines.join("\n"));
    const text = await this.page.evaluate((key) =>
      btoa(Array.from(globalThis.ending.written[key], (byte) => String.fromCharCode(byte)).join("")), `/out/${name}`);
    const file = newPath(name);
    fs.writeFileSync(file, text, "base64");
    return file;
  }
}
