// node record_in_browser.js GAME INPUT TICKS RECORDING [FLAG...]: plays an input script in Chromium,
// and prints its console.
import fs from "node:fs";
import { Tab, exportGame, launch, serve } from "../web/browser.js";

const [game, input, ticks, recording, ...flags] = process.argv.slice(2);
const { url } = await serve(exportGame(game));
const browser = await launch();
const words = ["--headless", "--no-draw", "--ticks", ticks, "--input", "/keys.txt", "--record", "/out/run.rec", ...flags];
const files = { "/keys.txt": fs.readFileSync(input, "utf8") };
const tab = await Tab.open(await browser.newContext(), url, { words, files });
fs.copyFileSync(await tab.output("run.rec"), recording);
console.log(tab.lines.join("\n"));
await browser.close();
