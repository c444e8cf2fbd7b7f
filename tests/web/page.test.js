// The page around the game: loading, fitting, frames, and what it says when it cannot play.
import assert from "node:assert/strict";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Tab, exportGame, folder, run, serve, until } from "./browser.js";
import { PHONE, browserTest } from "./suite.js";

const TITLE = `</title><img src=x onerror="console.log('hacked')"> & {{script}} "é" </script>`;
const game = folder({
  "game.json": { id: "page", title: TITLE, description: TITLE, author: TITLE, icon: "icon.png", width: 400, height: 300 },
  "main.lua": `
    local input, render = ghost.input, ghost.render
    local keys = { "key:space", "key:down", "key:pagedown", "key:end", "key:tab", "mouse:wheeldown" }
    return {
      update = function()
        if ghost.app.tick == 1 then print("ready") end
        for _, key in ipairs(keys) do if input.pressed(key) then print(key) end end
        for _, touch in ipairs((input.touches())) do
          if touch.pressed then print(("touch %d %.0f %.0f"):format(touch.id, touch.x, touch.y)) end
        end
        if input.pressed "mouse:left" then print(("click %.0f %.0f"):format(input.mouse_x, input.mouse_y)) end
        if input.pressed "key:q" then ghost.app.quit() end
      end,
      draw = function()
        render.clear(0, 0, 1)
        render.rect(0, 0, 200, 300)
      end,
    }`,
});
run("convert", "-size", "16x16", "xc:red", path.join(game, "icon.png"));
const site = exportGame(game);

for (const form of ["site", "game.html"]) {
  browserTest(`what game.json says stays text in the ${form}, and the icon and notices go along`, async (context) => {
    const url = form === "site" ? (await serve(site)).url : pathToFileURL(exportGame(game, form)).href;
    const tab = await Tab.open(context, url);
    await tab.expect(/^ready$/);
    assert.equal(await tab.page.title(), TITLE);
    assert.equal(await tab.page.textContent("h1"), TITLE);
    for (const key of ["description", "author"])
      assert.equal(await tab.page.getAttribute(`meta[name=${key}]`, "content"), TITLE);
    assert.equal(await tab.page.locator("img").count(), 0);
    const [iconWidth, notices] = await tab.page.evaluate(async () => {
      const icon = await createImageBitmap(await (await fetch(document.querySelector("link").href)).blob());
      const link = document.querySelector("footer a");
      return [icon.width, link ? await (await fetch(link.href)).text() : document.querySelector("footer").textContent];
    });
    assert.equal(iconWidth, 16);
    for (const name of ["Ghost", "Lua", "SDL", "Box2D"]) assert.match(notices, new RegExp(`==== ${name}`, "i"));
  });
}

browserTest("a bar shows the download, and then gives way to the game", async (context) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const tab = await Tab.open(context, (await serve(site, (name) => name.endsWith(".wasm") && held)).url);
  await tab.page.waitForFunction("document.querySelector('progress')?.position > 0");
  assert.ok(await tab.page.isVisible("progress"));
  assert.ok((await tab.page.evaluate("document.querySelector('progress').position")) < 1);
  release(false);
  await tab.started();
  await tab.shows(600, 300, "0000FF");
});

browserTest("the game fits the page, and is sharp at a fractional pixel ratio", async (context) => {
  const tab = await Tab.open(context, (await serve(site)).url);
  await tab.started();
  for (const [x, hex] of [[124, "000000"], [125, "FFFFFF"], [374, "FFFFFF"], [375, "0000FF"], [625, "000000"]])
    await tab.shows(x, 100, hex);
  await tab.page.setViewportSize({ width: 400, height: 600 });
  await tab.shows(499, 375, "0000FF");
  await tab.shows(499, 100, "000000");
  await tab.page.mouse.click(100, 200);
  await tab.expect(/^click 100 50$/);
}, { viewport: { width: 600, height: 300 }, deviceScaleFactor: 1.25 });

browserTest("each finger is a touch, and the first also clicks, once", async (context) => {
  const tab = await Tab.open(context, (await serve(site)).url);
  await tab.started();
  await tab.fingers([422, 195]);
  await tab.expect(/^touch 1 200 150$/);
  await tab.fingers([422, 195], [292, 65]);
  await tab.expect(/^touch 2 100 50$/);
  await tab.fingers();
  await tab.page.keyboard.press("Space");
  await tab.expect(/^key:space$/);
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("click")), ["click 200 150"]);
}, { ...PHONE, deviceScaleFactor: 2 });

browserTest("in a frame from another origin it takes keys, which do not scroll the page", async (context) => {
  const { url } = await serve(site);
  const outer = await serve(folder({
    "index.html": `<body style="margin:0;height:5000px"><iframe src="${url}" width=400 height=300 style="border:0"></iframe>`,
  }));
  const tab = await Tab.open(context, outer.url.replace("127.0.0.1", "localhost"));
  await tab.expect(/^ready$/);
  await tab.shows(300, 150, "0000FF");
  await tab.page.mouse.click(300, 150);
  await tab.expect(/^click 300 150$/);
  for (const key of ["Space", "ArrowDown", "PageDown", "End", "Tab"]) {
    await tab.page.keyboard.press(key);
    await tab.expect(new RegExp(`^key:${key.replace("Arrow", "")}$`, "i"));
  }
  await tab.page.mouse.wheel(0, 120);
  await tab.expect(/^mouse:wheeldown$/);
  await tab.shows(300, 299, "0000FF");
  assert.equal(await tab.page.evaluate("scrollY"), 0);

  await tab.page.mouse.click(600, 400);
  await tab.page.keyboard.press("PageDown");
  await until("the page to scroll by its own keys", () => tab.page.evaluate("scrollY > 0"));
});

browserTest("a game that has quit offers to play again", async (context) => {
  const tab = await Tab.open(context, (await serve(site)).url);
  await tab.expect(/^ready$/);
  await tab.page.keyboard.press("q");
  assert.equal(await tab.message(), "The game has ended.");
  await tab.page.click("text=Play again");
  await tab.expect(/^ready$/);
});

browserTest("a browser without WebGL 2 is told so", async (context) => {
  const before = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const tab = await Tab.open(context, (await serve(site)).url, { before });
  assert.match(await tab.message(), /needs WebGL 2/);
});

const FAILURES = {
  missing: (response) => response.writeHead(404).end(),
  "cut short": (response) => response.writeHead(200, { "Content-Length": 1e7 }).write("\0asm", () => response.destroy()),
  "a host's own page": (response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<p>Not here"),
};

browserTest("a download that fails in any way is told, and can be tried again", async (context) => {
  for (const ending of [".js", ".wasm", ".bin"]) {
    for (const [kind, fail] of Object.entries(FAILURES)) {
      let failing = true;
      const { url } = await serve(site, (name, response) => failing && name.endsWith(ending) && [fail(response)]);
      const tab = await Tab.open(context, url);
      assert.match(await tab.message(), /could not be downloaded/, `${ending} ${kind}`);
      failing = false;
      if (ending === ".bin" && kind === "missing") {
        await tab.page.click("text=Try again");
        await tab.expect(/^ready$/);
      }
      await tab.page.close();
    }
  }
});

browserTest("a folder that is opened as a file says what it needs", async (context) => {
  const tab = await Tab.open(context, pathToFileURL(path.join(site, "index.html")).href);
  assert.match(await tab.message(), /web server.*\.html/);
});
