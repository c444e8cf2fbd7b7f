// Times the main features in Chromium, at a usual size and at ten times that.
//
//   node tests/bench/web/features.js [rounds]
import path from "node:path";
import { exportGame, folder, run } from "../../web/browser.js";
import { frameTime, median } from "./measure.js";

const ROUNDS = Number(process.argv[2] ?? 3);

const games = folder({});
const listed = run("lua5.4", "tests/bench/web/feature_games.lua", games);
for (const [, name, size, frames] of listed.matchAll(/^game (\S+) (\d+) (\d+)$/gm)) {
  const medians = [];
  for (const which of ["usual", "tenfold"]) {
    const site = exportGame(path.join(games, `${name}-${which}`)), times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await frameTime(site, Number(frames)));
    medians.push(median(times).toFixed(2));
  }
  console.log(`web_features job=${name} size=${size} cpu_ms=${medians[0]} tenfold_cpu_ms=${medians[1]}`);
}
