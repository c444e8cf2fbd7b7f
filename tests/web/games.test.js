// The bundled games in a browser, held to what Linux makes of the same input.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Tab, attempt, exportGame, ghost, newPath, root, run, serve } from "./browser.js";
import { PHONE, browserTest } from "./suite.js";

// Where the controls lie on PHONE.
const STICK_RIGHT = [125, 300], FIRST_BUTTON = [800, 307], SECOND_BUTTON = [722, 336];

const inScene = (name) => `ghost.scene.current == require "scenes.${name}" and not ghost.scene.changing`;

// `state` is a Lua expression, which is printed whenever it changes.
const GAMES = {
  minimal: {
    form: "game.html",
    state: `(function()
      local bodies = ghost.physics.bodies()
      for _, body in ipairs(bodies) do
        if body.type == "dynamic" then
          return (body.vx > 1 and "right" or "still") .. (body.vy < -580 and " jumping" or "")
        end
      end
    end)()`,
    async desktop(tab) {
      await tab.expect(/^state still/);
      await tab.page.mouse.click(400, 300);
      await tab.page.keyboard.down("ArrowRight");
      await tab.expect(/^state right/);
      await tab.page.keyboard.up("ArrowRight");
      await tab.page.keyboard.press("Space");
      await tab.expect(/jumping/);
    },
    async phone(tab) {
      await tab.expect(/^state still/);
      await tab.fingers(STICK_RIGHT);
      await tab.expect(/^state right/);
      await tab.fingers(STICK_RIGHT, FIRST_BUTTON);
      await tab.expect(/jumping/);
    },
  },
  sinball: {
    form: "site",
    sound: true,
    state: `(function()
      local name, run = require("scene").name, require("scenes.play").run()
      return name == "play" and run.time > 0 and "rolling" or name
    end)()`,
    async desktop(tab) {
      await tab.expect(/^state splash/);
      await tab.page.mouse.click(400, 250);
      await tab.expect(/^state play/);
      await tab.page.keyboard.down("ArrowRight");
      await tab.expect(/^state rolling/);
    },
    async phone(tab) {
      await tab.expect(/^state splash/);
      await tab.page.touchscreen.tap(422, 163);
      await tab.expect(/^state play/);
      await tab.fingers(STICK_RIGHT);
      await tab.expect(/^state rolling/);
    },
  },
  linesweeper: {
    form: "game.zip",
    sound: true,
    state: `${inScene("play")} and (ghost.scene.current.dive.score > 0 and "scored" or "diving") or "title"`,
    async desktop(tab) {
      await tab.expect(/^state title/);
      await tab.page.keyboard.press("Enter");
      await tab.expect(/^state diving/);
      await tab.page.keyboard.press("Space");
      await tab.expect(/^state scored/);
    },
    async phone(tab) {
      await tab.expect(/^state title/);
      await tab.page.touchscreen.tap(...FIRST_BUTTON);
      await tab.expect(/^state diving/);
      await tab.page.touchscreen.tap(...SECOND_BUTTON);
      await tab.expect(/^state scored/);
    },
  },
  ember: {
    form: "site",
    sound: true,
    viewport: { width: 768, height: 432 },
    state: `${inScene("play")} and (require("hero").entity.vy < -100 and "jumping" or "standing")
      or ${inScene("title")} and ghost.scene.current.page`,
    async desktop(tab) {
      await tab.expect(/^state main/);
      await tab.page.keyboard.press("Enter");
      await tab.expect(/^state slots/);
      await tab.page.keyboard.press("Enter");
      await tab.expect(/^state standing/);
      await tab.page.keyboard.press("Space");
      await tab.expect(/^state jumping/);
    },
    async phone(tab) {
      await tab.expect(/^state main/);
      await tab.page.touchscreen.tap(...FIRST_BUTTON);
      await tab.expect(/^state slots/);
      await tab.page.touchscreen.tap(...FIRST_BUTTON);
      await tab.expect(/^state standing/);
      await tab.page.touchscreen.tap(...FIRST_BUTTON);
      await tab.expect(/^state jumping/);
    },
  },
  duel: {
    form: "site",
    sound: true,
    viewport: { width: 960, height: 640 },
    state: `ghost.app.tick > 2 and require("fight").phase`,
    async desktop(tab) {
      await tab.expect(/^state title/);
      await tab.page.mouse.click(480, 488);
      await tab.expect(/^state ready/);
      await tab.page.keyboard.down("a");
    },
    async phone(tab) {
      await tab.expect(/^state title/);
      await tab.page.touchscreen.tap(422, 297);
      await tab.expect(/^state ready/);
      await tab.fingers(STICK_RIGHT);
    },
  },
  dynasty: {
    form: "site",
    sound: true,
    viewport: { width: 1024, height: 640 },
    state: `${inScene("play")} and (require("orders").city and "city" or "map") or ghost.app.tick > 2 and "title"`,
    async desktop(tab) {
      await tab.expect(/^state title/);
      await tab.page.mouse.click(512, 315);
      await tab.expect(/^state map/);
      await tab.page.keyboard.press("c");
      await tab.expect(/^state city/);
    },
    async phone(tab) {
      await tab.expect(/^state title/);
      await tab.page.touchscreen.tap(422, 192);
      await tab.expect(/^state map/);
      await tab.page.touchscreen.tap(665, 347);
      await tab.expect(/^state city/);
    },
  },
};

/** A copy of the game that also prints its state, and that F9 ends. A last tick is drawn whole. */
function watched(name) {
  const copy = newPath(name), main = path.join(copy, "main.lua");
  fs.cpSync(path.join(root, "games", name), copy, { recursive: true });
  fs.renameSync(main, path.join(copy, "own_main.lua"));
  fs.writeFileSync(main, `
    local game, last = require "own_main", nil
    local update = game.update
    function game.update(dt)
      update(dt)
      local state = ${GAMES[name].state}
      if state ~= last then print("state " .. tostring(state)) end
      last = state
      if ghost.input.pressed "key:f9" then ghost.app.quit() end
    end
    return game`);
  return copy;
}

async function publish(game, form) {
  const out = exportGame(game, form);
  if (form.endsWith(".html")) return pathToFileURL(out).href;
  if (!form.endsWith(".zip")) return (await serve(out)).url;
  const unpacked = newPath("unpacked");
  run("unzip", "-q", out, "-d", unpacked);
  return (await serve(unpacked)).url;
}

/** Two software drivers round differently, and smooth edges a little differently. */
function assertAlike(first, second) {
  const result = attempt("compare", "-metric", "AE", "-fuzz", "6%", first, second, "null:");
  if (Number(result.stderr) < 1000) return;
  const kept = path.join(root, "tests/web/differing.actual.png");
  run("convert", first, second, "+append", kept);
  assert.fail(`${result.stderr} pixels differ: see ${kept}`);
}

for (const name of fs.readdirSync(path.join(root, "games"))) {
  const game = GAMES[name];
  assert.ok(game, `${name} is not played here`);
  let published;
  const prepare = async () => {
    const copy = watched(name);
    return { copy, url: await publish(copy, game.form) };
  };

  for (const device of ["desktop", "phone"]) {
    browserTest(`${name} (${game.form}) plays on a ${device}, and Linux replays that to the same picture`, async (context) => {
      const { copy, url } = await (published ??= prepare());
      const words = ["--seed", 1, "--record", "/out/run.rec", "--screenshot", "/out/last.png"];
      const tab = await Tab.open(context, url, { words });
      await tab.started();
      await game[device](tab);
      if (game.sound) await tab.hearsSound();
      await tab.page.keyboard.press("F9");
      const picture = newPath("linux.png");
      const printed = ghost("replay", await tab.output("run.rec"), copy, "--headless", "--no-draw", "--screenshot", picture);
      const states = (lines) => lines.filter((line) => line.startsWith("state "));
      assert.deepEqual(states(printed.split("\n")), states(tab.lines));
      if (device === "desktop") assertAlike(await tab.output("last.png"), picture);
    }, device === "phone" ? PHONE : { viewport: game.viewport ?? { width: 800, height: 600 } });
  }

  // A replay fails at the first tick whose checksum differs.
  browserTest(`${name} gives Linux's checksums all through its long input script`, async (context) => {
    const { copy, url } = await (published ??= prepare());
    const script = fs.readFileSync(path.join(root, `tests/e2e/recordings/${name}.txt`), "utf8");
    const ticks = Math.max(...script.match(/^\d+/gm).map(Number));
    const words = ["--headless", "--no-draw", "--ticks", ticks, "--input", "/keys.txt", "--record", "/out/run.rec"];
    const tab = await Tab.open(context, url, { words, files: { "/keys.txt": script } });
    assert.match(ghost("replay", await tab.output("run.rec"), copy, "--headless", "--no-draw"), /^state /m);
  });
}
