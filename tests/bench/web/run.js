// Measures web exports beside npm's love.js, in the same Chromium. docs/web.md gives the method.
//
//   node tests/bench/web/run.js [rounds]
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { exportGame, folder, newPath, root, run } from "../../web/browser.js";
import { firstFrameTime, frameTime, median, visit } from "./measure.js";

const HERE = path.join(root, "tests/bench");
const ROUNDS = Number(process.argv[2] ?? 3);
const MOST_BYTES = 1.2e6, MOST_RATIO = 0.5;
const SCENES = [
  { ghost: "sprites", love: "sprites_immediate", size: 20000, warmUp: 60, frames: 120 },
  { ghost: "entities", love: "sprites_batch", size: 100000, warmUp: 20, frames: 60 },
  { ghost: "physics_pile", love: "physics_pile", size: 4000, warmUp: 0, frames: 600 },
];

const read = (name) => fs.readFileSync(path.join(HERE, name), "utf8");

// Both engines print a mark before the first timed frame and after the last.
const marking = ({ warmUp, frames }) => `
  local frame = 0
  local function step(dt)
    if frame == ${warmUp} then print("mark") end
    if frame == ${warmUp + frames} then print("mark") print("done") end
    frame = frame + 1
    if scene.update then scene.update(dt) end
  end`;

const ghostSite = (files) => exportGame(folder(files));

function loveSite(files) {
  const out = newPath("love"), script = path.join(HERE, "web/node_modules/love.js/index.js");
  run(process.execPath, script, "-c", "-t", "bench", "-m", 256 << 20, folder(files), out);
  return out;
}

function sitesOf(scene) {
  return [
    ghostSite({
      "bench.lua": read("common/bench.lua"),
      "scene.lua": read(`ghost/${scene.ghost}/main.lua`),
      "main.lua": `
        local bench = require "bench"
        function bench.size() return ${scene.size} end
        function bench.run(scene) return scene end
        local scene = require "scene"
        ${marking(scene)}
        return { init = scene.init, update = step, draw = scene.draw }`,
    }),
    loveSite({
      "bench.lua": read("love/bench.lua"),
      "scene.lua": read(`love/scenes/${scene.love}.lua`),
      "main.lua": `
        local bench = require "bench"
        function bench.size() return ${scene.size} end
        local scene = require "scene"
        ${marking(scene)}
        function love.update() step(bench.DT) end
        love.draw = scene.draw`,
    }),
  ];
}

const gzippedSize = (site, names) => names
  .map((name) => path.join(site, name))
  .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile())
  .reduce((sum, file) => sum + gzipSync(fs.readFileSync(file), { level: 9 }).length, 0);

const downloadedSize = (site) => visit(site, async (browser, open, requests) => {
  await (await open()).expect(/^drawn/);
  return gzippedSize(site, requests);
});

function report(name, unit, [ours, theirs], met) {
  const digits = unit === "bytes" ? 0 : 2;
  console.log(`web_${name} ghost_${unit}=${ours.toFixed(digits)} love_${unit}=${theirs.toFixed(digits)} ` +
    `ratio=${(ours / theirs).toFixed(2)} target=${met ? "met" : "MISSED"}`);
}

/** The engines take turns, and each gets its median. */
async function compare(name, sites, measure) {
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, site] of sites.entries()) times[i].push(await measure(site));
  const medians = times.map(median);
  report(name, "ms", medians, medians[0] <= medians[1] * MOST_RATIO);
}

// The second draw follows the showing of the first.
const DRAW = (rectangle) => `
  local count = 0
  local function draw()
    ${rectangle}
    count = count + 1
    if count == 2 then print("drawn") end
  end`;
const smallest = [
  ghostSite({ "main.lua": `${DRAW("ghost.render.rect(9, 9, 9, 9)")} return { draw = draw }` }),
  loveSite({ "main.lua": `${DRAW("love.graphics.rectangle('fill', 9, 9, 9, 9)")} love.draw = draw` }),
];
const downloaded = [await downloadedSize(smallest[0]), await downloadedSize(smallest[1])];
report("downloaded", "bytes", downloaded, downloaded[0] <= MOST_BYTES);
const hosted = smallest.map((site) => gzippedSize(site, fs.readdirSync(site, { recursive: true })));
report("hosted", "bytes", hosted, hosted[0] <= MOST_BYTES);
for (const scene of SCENES) await compare(scene.ghost, sitesOf(scene), (site) => frameTime(site, scene.frames));
await compare("first_frame", smallest, firstFrameTime);
