// Files decode in a browser to the pixels and samples that they give on Linux.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Tab, exportGame, folder, ghost, newPath, root, serve } from "./browser.js";
import { browserTest } from "./suite.js";

const FOLDERS = ["tests/lua/formats/art", "tests/samples/sound"].map((each) => path.join(root, each));

browserTest("every picture and sound decodes as on Linux", async (context) => {
  const [pictures, sounds] = FOLDERS.map((each) => fs.readdirSync(each));
  const files = FOLDERS.flatMap((each) =>
    fs.readdirSync(each).map((name) => [name, fs.readFileSync(path.join(each, name))]));
  const game = folder({
    ...Object.fromEntries(files),
    "picture.lua": fs.readFileSync(path.join(root, "tests/lua/formats/picture.lua")),
    "main.lua": `
      local assets, hash = ghost.assets, require("picture").hash
      return { init = function()
        local hashes = {}
        for i, name in ipairs { "${pictures.join('", "')}" } do
          local animates = name:find "%.ase" or name:find "^blink"
          hashes[i] = hash(animates and assets.sheet(name).texture or assets.texture(name))
        end
        for _, name in ipairs { "${sounds.filter((name) => !name.endsWith(".mod")).join('", "')}" } do
          ghost.audio.play(assets.sound(name), { volume = 0.1 })
        end
        print(table.concat(hashes, " "))
      end }`,
  });
  const mix = newPath("mix.wav"), words = ["--headless", "--ticks", 8, "--audio-out"];
  const hashes = ghost("run", game, ...words, mix).trim();
  assert.equal(hashes.split(" ").length, pictures.length);
  const tab = await Tab.open(context, (await serve(exportGame(game))).url, { words: [...words, "/out/mix.wav"] });
  assert.equal((await tab.expect(/^([0-9a-f]{8} )+[0-9a-f]{8}$/))[0], hashes);
  assert.deepEqual(fs.readFileSync(await tab.output("mix.wav")), fs.readFileSync(mix));
});
