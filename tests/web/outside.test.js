// What a game asks of the page's own script and of the browser, and work that has no thread there.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Tab, exportGame, folder, root, serve } from "./browser.js";
import { browserTest } from "./suite.js";

const sample = path.join(root, "docs/examples/plugin");

for (const form of ["site", "game.html"]) {
  browserTest(`the plug-in's calls reach its script in the ${form}`, async (context) => {
    const out = exportGame(sample, form, "--plugin", path.join(sample, "sample.js"));
    const tab = await Tab.open(context, form === "site" ? (await serve(out)).url : pathToFileURL(out).href);
    await tab.expect(/^player\tSample Player$/);
    await tab.expect(/^store: unlock first-win$/);
    await tab.expect(/^unlocked\tfirst-win$/);
  });
}

browserTest("jobs run in slices, an endless loop is stopped, and a press opens an address", async (context) => {
  const site = await serve(exportGame(folder({
    "work.lua": `return { endless = function() while true do end end,
      sum = function(count) local total = 0 for i = 1, count do total = total + i end return total end }`,
    "main.lua": `
      ghost.job.run("work", "endless")
      local job, turns = ghost.job.run("work", "sum", 1000000), 0
      ghost.app.protect(function() while true do turns = turns + 1 end end, { steps = 1000 })
      return { update = function()
        if job and job.done then print(job.result, turns, ghost.plugin.available) job = nil end
        if ghost.input.pressed "key:o" then ghost.app.open_url("http://localhost/shop") end
      end }`,
  })));
  await context.addInitScript(() => (window.open = (url) => console.log(`opened ${url}`)));
  const tab = await Tab.open(context, site.url);
  await tab.expect(/^500000500000\t1000\tfalse$/);
  await tab.page.keyboard.press("o");
  await tab.expect(/^opened http:\/\/localhost\/shop$/);
});
