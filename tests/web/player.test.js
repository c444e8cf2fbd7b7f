// What a browser makes different: saves, sound, late paks, errors, and the page's own devices.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Tab, attempt, exportGame, folder, ghost, newPath, root, serve, until } from "./browser.js";
import { browserTest } from "./suite.js";

/** A small game that runs each piece of Lua when its key is pressed. */
function gameOf(keys, { start = "", update = "", files = {}, config = {} } = {}) {
  const cases = Object.entries(keys).map(([key, code]) => `if input.pressed "key:${key}" then ${code} end`);
  return folder({
    ...files,
    "game.json": { id: "player", width: 200, height: 150, ...config },
    "main.lua": `
      local input = ghost.input
      local game = { draw = function() ghost.render.clear(0, 1, 0) end }
      ${start}
      function game.update()
        if ghost.app.tick == 1 then print("ready") end
        ${update}
        ${cases.join("\n")}
      end
      return game`,
  });
}

async function play(context, game, options) {
  const tab = await Tab.open(context, (await serve(exportGame(game))).url, options);
  await tab.expect(/^ready$/);
  return tab;
}

const saver = (id) => gameOf({
  s: `count = count + 1 ghost.save.write("slot", { count = count }) input.rebind("primary", "key:k") print("saved")`,
}, {
  config: { id },
  start: `local count = (ghost.save.read("slot") or { count = 0 }).count
    function game.init() print("found " .. count .. " " .. input.label "primary") end`,
});

for (const form of ["site", "game.html"]) {
  browserTest(`saves and rebindings in the ${form} survive a reload and a closed tab, apart for each id`, async (context) => {
    const top = folder({});
    for (const id of ["one", "two"]) ghost("export", saver(id), "--target", "web", "-o", path.join(top, `${id}-${form}`));
    const base = form === "site" ? (await serve(top)).url : `${pathToFileURL(top).href}/`;
    const urlOf = (id) => `${base}${id}-${form}${form === "site" ? "/" : ""}`;
    const tab = await Tab.open(context, urlOf("one"));
    for (const found of [/^found 0 Space$/, /^found 1 K$/]) {
      await tab.expect(found);
      await tab.expect(/^ready$/);
      await tab.page.keyboard.press("s");
      await tab.expect(/^saved$/);
      await (found.source.includes("0") ? tab.page.reload() : tab.page.close());
    }
    await (await Tab.open(context, urlOf("one"))).expect(/^found 2 K$/);
    await (await Tab.open(context, urlOf("two"))).expect(/^found 0 Space$/);
  });
}

browserTest("where storage is refused, the player is told and the game goes on", async (context) => {
  const before = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(globalThis, name, { get });
  };
  const tab = await play(context, saver("refused"), { before });
  await tab.page.keyboard.press("s");
  await tab.expect(/^saved$/);
  assert.match(await (await tab.page.waitForSelector("#notice")).textContent(), /saves/);
  await tab.page.click("#dismiss");
  assert.ok(await tab.page.isHidden("#notice"));
  await tab.page.keyboard.press("s");
  await tab.expect(/^saved$/);
});

browserTest("sound starts at the first gesture, in every format, as a sound and as music", async (context) => {
  const samples = path.join(root, "tests/samples/sound"), names = fs.readdirSync(samples);
  const plays = names.flatMap((name) => [
    `ghost.audio.play_music(ghost.assets.music "${name}", { loop = true })`,
    ...(name.endsWith(".mod") ? [] : [`ghost.audio.play(ghost.assets.sound "${name}", { loop = true })`]),
  ]);
  const game = gameOf({ n: `at = at + 1 voice = plays[at]()`, s: `ghost.audio.stop(voice)` }, {
    files: Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(samples, name))])),
    start: `local at, voice, plays = 1, nil, { ${plays.map((code) => `function() return ${code} end`).join(",\n")} }
      function game.init() voice = plays[1]() end`,
    update: `if ghost.app.tick == 30 then print("running") end`,
  });
  const tab = await play(context, game);
  await tab.expect(/^running$/);
  await tab.page.mouse.click(400, 300);
  for (const [i, code] of plays.entries()) {
    if (i > 0) await tab.page.keyboard.press("n");
    await tab.hearsSound().catch(() => assert.fail(`no sound from ${code}\n${tab.lines.join("\n")}`));
    await tab.page.keyboard.press("s");
    await until("silence", async () => (await tab.page.evaluate("loudness()")) < 0.001);
  }
});

browserTest("a stage's pak is fetched only when wanted or preloaded, and the run replays", async (context) => {
  const mount = (name) => `ghost.pak.mount("${name}.pak", { scope = "stage" }) print(ghost.pak.read "name.txt")`;
  const game = gameOf({ a: mount("first"), b: "loading = true" }, {
    start: "local loading",
    update: `if loading and ghost.pak.preload "second.pak" == 1 then loading = false ${mount("second")} end`,
  });
  for (const name of ["first", "second"]) {
    const stage = folder({ "name.txt": `in ${name}`, "noise.dat": randomBytes(200_000) });
    ghost("pak", "create", path.join(game, `${name}.pak`), stage);
  }
  for (const flags of [[], ["--encrypt", "words"]]) {
    const site = exportGame(game, "site", ...flags), { url, requests } = await serve(site);
    const stages = () => new Set(requests.filter((name) =>
      name.endsWith(".bin") && fs.statSync(path.join(site, name)).size > 100_000)).size;
    const tab = await Tab.open(context, url, { words: ["--record", "/out/run.rec"] });
    await tab.expect(/^ready$/);
    assert.equal(stages(), 0);
    await tab.page.keyboard.press("a");
    await tab.expect(/^in first$/);
    assert.equal(stages(), 1);
    await tab.page.keyboard.press("b");
    await tab.expect(/^in second$/);
    assert.equal(stages(), 2);
    await tab.leave();
    assert.match(ghost("replay", await tab.output("run.rec"), game, "--headless"), /in first\nin second/);
  }

  const site = exportGame(game);
  let started = false;
  const tab = await Tab.open(context, (await serve(site, (name, response) => started && response.writeHead(404).end())).url);
  await tab.expect(/^ready$/);
  started = true;
  await tab.page.keyboard.press("a");
  assert.match(await tab.message(), /could not be downloaded/);
});

async function download(tab, name) {
  const arriving = tab.page.waitForEvent("download"), file = newPath(name);
  await tab.page.click(`#ghost-report a[download="${name}"]`);
  await (await arriving).saveAs(file);
  return file;
}

browserTest("an error's report is a download, whose recording fails alike on Linux", async (context) => {
  const game = gameOf({ right: `error(("broke at %d with %a"):format(ghost.app.tick, math.sin(math.random())))` });
  const tab = await play(context, game);
  await tab.page.keyboard.press("ArrowRight");
  const [cause] = await tab.expect(/broke at \d+ with \S+/);
  assert.ok(fs.readFileSync(await download(tab, "error.log"), "utf8").includes(cause));
  const program = process.env.GHOST ?? path.join(root, "build/ghost");
  const replay = attempt(program, "replay", await download(tab, "error.rec"), game, "--headless");
  assert.ok(replay.stderr.includes(cause), replay.stderr);
  assert.doesNotMatch(replay.stderr, /diverged/);
});

browserTest("an endless loop and endless recursion end in the error screen, and R restarts", async (context) => {
  const tab = await play(context, gameOf({
    left: "while true do end",
    right: `local function deeper() return ("x"):gsub(".", deeper) end deeper()`,
  }, { config: { limits: { tick_seconds: 1 } } }));
  for (const key of ["ArrowLeft", "ArrowRight"]) {
    await tab.page.keyboard.press(key);
    await tab.page.waitForSelector("#ghost-report");
    await tab.page.keyboard.press("r");
    await tab.expect(/^ready$/);
    await tab.shows(400, 300, "00FF00");
  }
});

browserTest("the rest of a built-in font is fetched only when a text needs it", async (context) => {
  const game = gameOf({ g: `text = "Ωж"` }, {
    start: `local text = "Hello" function game.draw() ghost.render.text(text, 9, 9) end`,
  });
  const { url, requests } = await serve(exportGame(game));
  const fonts = () => requests.filter((name) => name.endsWith(".ttf")).length;
  const tab = await Tab.open(context, url);
  await tab.started();
  assert.equal(fonts(), 0);
  await tab.page.keyboard.press("g");
  await until("the font", () => fonts() === 1);
});

browserTest("the maths gives the same bits as on Linux", async (context) => {
  const tab = await Tab.open(context, (await serve(exportGame(path.join(root, "tests/same_bits/game")))).url,
    { words: ["--headless", "--no-draw"] });
  await tab.expect(/^same bits$/);
});

browserTest("memory grows as the game needs it", async (context) => {
  const tab = await play(context, gameOf({
    g: `local kept = {} for i = 1, 30 do kept[i] = ("0123456789"):rep(1000000) .. i end print("holds " .. #kept)`,
  }, { config: { limits: { tick_seconds: 100 } } }));
  await tab.page.keyboard.press("g");
  await tab.expect(/^holds 30$/);
});

browserTest("a lost WebGL context comes back, with its textures", async (context) => {
  const tab = await play(context, gameOf({}, {
    start: `local red = ghost.assets.new_texture { width = 1, height = 1, pixels = "\\255\\0\\0\\255" }
      function game.draw() ghost.render.scale(200, 150) ghost.render.sprite(red, 0, 0) end
      ghost.events.on("canvas_lost", function() print("lost") end)`,
  }));
  await tab.shows(400, 300, "FF0000");
  await tab.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    loser.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    loser.restoreContext();
  });
  await tab.expect(/^lost$/);
  await tab.shows(400, 300, "FF0000");
  await tab.page.mouse.click(400, 300);
});

browserTest("text, the clipboard and fullscreen work", async (context) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await play(context, gameOf({
    f2: `input.set_text_entry(not input.text_entry) print("typed " .. typed)`,
    c: `input.set_clipboard("from the game é") print("copied")`,
    v: `print("pasted " .. input.clipboard())`,
    f: "ghost.window.set_fullscreen(true)",
  }, {
    start: `local typed, full = "", false`,
    update: `typed = typed .. input.text
      if ghost.window.fullscreen ~= full then full = not full print("fullscreen " .. tostring(full)) end`,
  }));
  const keyboard = tab.page.keyboard;
  await keyboard.press("F2");
  await tab.page.waitForSelector("input:focus", { state: "attached" });
  await keyboard.type("Ab ");
  await keyboard.insertText("é日");
  await keyboard.press("F2");
  await tab.expect(/^typed Ab é日$/);
  await keyboard.press("c");
  await until("the copy", async () => (await tab.page.evaluate("navigator.clipboard.readText()")) === "from the game é");
  await tab.page.evaluate("navigator.clipboard.writeText('from outside')");
  await keyboard.press("Control+v");
  await tab.expect(/^pasted from outside$/);
  await keyboard.press("f");
  await tab.page.waitForFunction("document.fullscreenElement");
  await tab.expect(/^fullscreen true$/);
  await tab.page.evaluate("document.exitFullscreen()");
  await tab.expect(/^fullscreen false$/);
});

// Chromium cannot be sent a gamepad's events, so the Gamepad API is stood in for.
browserTest("a gamepad's buttons and sticks arrive", async (context) => {
  const before = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    globalThis.pad = { id: "Test pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [globalThis.pad];
  };
  const tab = await play(context, gameOf({}, {
    start: `ghost.events.on("pad_connected", function(player) print("pad " .. player) end)`,
    update: `for _, action in ipairs { "primary", "back", "left" } do if input.pressed(action) then print(action) end end`,
  }), { before });
  await tab.expect(/^pad 1$/);
  await tab.page.evaluate("pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++");
  await tab.expect(/^primary$/);
  // SDL takes an axis's first change for its position at rest.
  await tab.page.evaluate("pad.axes[0] = -0.01; pad.buttons[1] = { pressed: true, value: 1 }; pad.timestamp++");
  await tab.expect(/^back$/);
  await tab.page.evaluate("pad.axes[0] = -1; pad.timestamp++");
  await tab.expect(/^left$/);
});

// Playwright keeps every tab visible, so this does to the page what a browser does to a hidden one.
browserTest("a hidden tab pauses, with its sound, and does not catch up", async (context) => {
  const before = () => {
    const request = requestAnimationFrame;
    let hidden = false, waiting = [];
    Object.defineProperty(document, "hidden", { get: () => hidden });
    globalThis.requestAnimationFrame = (frame) => request((time) => (hidden ? waiting.push(frame) : frame(time)));
    const now = performance.now.bind(performance);
    let skipped = 0;
    performance.now = () => now() + skipped;
    globalThis.hide = (on) => {
      hidden = on;
      skipped += on ? 0 : 3_600_000;
      document.dispatchEvent(new Event("visibilitychange"));
      waiting.forEach(globalThis.requestAnimationFrame);
      waiting = [];
    };
  };
  const tab = await play(context, gameOf({ t: `print("time " .. ghost.app.time)` }), { before });
  const audioIs = (state) => until(`sound to be ${state}`, () => tab.page.evaluate(`globalThis.audio?.state === "${state}"`));
  await tab.page.mouse.click(400, 300);
  await audioIs("running");
  await tab.page.evaluate("hide(true)");
  await audioIs("suspended");
  await tab.page.evaluate("hide(false)");
  await audioIs("running");
  await tab.page.keyboard.press("t");
  assert.ok(Number((await tab.expect(/^time (.*)/))[1]) < 600);
});
