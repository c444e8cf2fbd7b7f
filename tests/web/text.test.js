// Shaping and input methods in the browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Tab, attempt, exportGame, folder, ghost, newPath, root, serve, until } from "./browser.js";
import { browserTest } from "./suite.js";

browserTest("text in every script has the same sizes and picture as on Linux", async (context) => {
  const game = newPath("typeset"), picture = newPath("linux.png");
  fs.cpSync(path.join(root, "tests/typeset"), game, { recursive: true });
  for (const font of fs.readFileSync(path.join(game, "rows.txt"), "utf8").match(/^\S+/gm))
    fs.copyFileSync(`/usr/share/fonts/truetype/${font}`, path.join(game, path.basename(font)));
  const printed = ghost("run", game, "--headless", "--ticks", 1, "--screenshot", picture);
  const tab = await Tab.open(context, (await serve(exportGame(game))).url,
    { words: ["--ticks", 3, "--screenshot", "/out/rows.png"] });
  const drawn = await tab.output("rows.png");
  assert.equal((await tab.expect(/^sizes .*/))[0], printed.match(/^sizes .*/m)[0]);
  assert.equal(attempt("compare", "-metric", "AE", "-fuzz", "2%", drawn, picture, "null:").stderr, "0");
}, { viewport: { width: 640, height: 1400 } });

browserTest("Latin text needs no shaper, and a field shows what is being composed", async (context) => {
  const { url, requests } = await serve(exportGame(folder({ "main.lua": `
    local text, composing, ui = "", "", ghost.ui
    return { update = function()
      ui.window("w", { x = 300, y = 200, width = 200, frame = "none" })
      if ghost.app.tick == 1 then ui.focus_next() end
      local typed = ui.text_field("name", text)
      ui.label("Déjà vu, in a line that is long enough to wrap.")
      ui.end_window()
      if typed ~= text or ghost.input.composing ~= composing then
        text, composing = typed, ghost.input.composing
        print("<" .. text .. "|" .. composing .. ">")
      end
    end }` })));
  const late = () => requests.filter((name) => /\.(wasm|ttf)$/.test(name)).length - 1;
  const tab = await Tab.open(context, url);
  await tab.started();
  await tab.page.waitForSelector("input:focus", { state: "attached" });
  await tab.page.keyboard.type("ab");
  await tab.expect(/^<ab\|>$/);
  assert.equal(late(), 0);

  const left = async () => (await tab.page.locator("input").boundingBox()).x;
  const method = await context.newCDPSession(tab.page), before = await left();
  await method.send("Input.imeSetComposition", { text: "にほんご", selectionStart: 4, selectionEnd: 4 });
  await tab.expect(/^<ab\|にほんご>$/);
  await until("the candidates' place to follow the caret", async () => (await left()) > before + 30);
  const { x, y } = await tab.page.locator("input").boundingBox();
  assert.ok(x > 300 && x < 500 && y > 200 && y < 226, `${x}, ${y}`);
  await method.send("Input.insertText", { text: "日本語" });
  await tab.expect(/^<ab日本語\|>$/);
}, { viewport: { width: 800, height: 600 } });
