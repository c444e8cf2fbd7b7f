// Times a site in Chromium, from what its game prints.
import { Tab, launch, serve } from "../../web/browser.js";

function stampMarks() {
  const log = console.log;
  console.log = (line, ...rest) => {
    if (line === "mark") console.timeStamp("mark");
    log(line === "drawn" ? `drawn ${performance.now()}` : line, ...rest);
  };
}

/** Each draw call is still made, but for no vertices, as a software rasteriser would take minutes. */
function drawNothing() {
  const counts = { drawArrays: 2, drawElements: 1, drawArraysInstanced: 3, drawElementsInstanced: 4 };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, place] of Object.entries(counts)) {
      const draw = prototype[name];
      if (!draw) continue;
      prototype[name] = function (...values) {
        values[place] = 0;
        draw.apply(this, values);
      };
    }
  }
}

/** Opens a site in a browser that has compiled and cached nothing yet. */
export async function visit(site, measure, { words, before } = {}) {
  const browser = await launch();
  try {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 } });
    if (before) await context.addInitScript(before);
    const { url, requests } = await serve(site, (name, response) => {
      if (name.endsWith(".wasm")) response.setHeader("Content-Type", "application/wasm");
    });
    return await measure(browser, () => Tab.open(context, url, { words, before: stampMarks }), requests);
  } finally {
    await browser.close();
  }
}

export const firstFrameTime = (site) =>
  visit(site, async (browser, open) => Number((await (await open()).expect(/^drawn (.*)/))[1]));

/** The processor time of the page's thread, which a trace gives for each mark. */
export const frameTime = (site, frames) =>
  visit(site, async (browser, open) => {
    await browser.startTracing(undefined, { categories: ["devtools.timeline"] });
    await (await open()).expect(/^done$/, 30 * 60_000);
    const [first, last] = JSON.parse(await browser.stopTracing()).traceEvents
      .filter((event) => event.name === "TimeStamp" && event.args.data.message === "mark");
    return Math.abs(last.tts - first.tts) / 1000 / frames;
  }, { words: ["--pace", "fast"], before: drawNothing });

export const median = (list) => [...list].sort((a, b) => a - b)[list.length >> 1];
