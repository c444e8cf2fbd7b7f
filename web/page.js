// The page of a web export: downloads the player and the game, and says what went wrong if either
// cannot start. `ghost export` writes this file into page.html.
export {}; // It is a module, with a scope of its own.

/**
 * @typedef {object} Download
 * @property {string} url
 * @property {number} size In bytes.
 * @property {boolean} late The player fetches it when the game wants it.
 *
 * @typedef {Record<"script" | "wasm" | "decoders" | "sans" | "mono", Download> & {game: Download[]}}
 *   Downloads
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
/** @type {Downloads} */
const downloads = JSON.parse(element("downloads").textContent ?? "");
let stopped = false;

/**
 * Covers the game for good. The first reason stays, since others follow from it.
 * @param {string} sentence
 * @param {string} [offer] The words of a button that reloads the page.
 */
function stop(sentence, offer) {
  if (stopped) return;
  stopped = true;
  element("message").textContent = sentence;
  element("again").textContent = offer ?? "";
  element("again").hidden = !offer;
  element("cover").hidden = false;
  progress.hidden = true;
}

/** @param {unknown} cause */
function stopForDownload(cause) {
  console.error(cause);
  if (location.protocol === "file:" && !downloads.wasm.url.startsWith("data:")) {
    stop("This copy of the game has to be put on a web server. For one that opens from a folder, " +
      "export it to a name that ends in .html.");
  } else {
    stop("The game could not be downloaded. Check your connection.", "Try again");
  }
}

/**
 * Moves the loading bar as the file arrives. The type is set here, so any host will do.
 * @param {Download} file
 * @param {string} [type]
 */
async function download(file, type = "application/octet-stream") {
  const response = await fetch(file.url);
  if (!response.ok || !response.body) throw new Error(`${file.url}: status ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
    flush() {
      if (received !== file.size) throw new Error(`${file.url}: ${received} of ${file.size} bytes`);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
}

/** @param {Download} file */
async function pieceOf(file) {
  if (file.late) return { size: file.size, url: file.url };
  return { size: file.size, bytes: new Uint8Array(await (await download(file)).arrayBuffer()) };
}

/** @param {Download} file */
function loadScript(file) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = file.url;
    // A host may answer with a page of its own, which loads but defines nothing.
    script.onload = script.onerror = () =>
      typeof ghostPlayer === "function" ? resolve(undefined) : reject(new Error(`${file.url} did not load`));
    document.head.append(script);
  });
}

/**
 * @param {WebAssembly.Module} code
 * @param {Piece[]} pieces The decoders, the two fonts, then the game.
 */
function play(code, [decoders, sans, mono, ...game]) {
  return ghostPlayer({
    canvas,
    game,
    decoders,
    fonts: { sans, mono },
    id: document.body.dataset.id ?? "",
    arguments: matchMedia("(pointer: coarse)").matches ? ["--touch"] : [],
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(code, imports).then((instance) => done(instance, code), stopForPlayer);
      return {};
    },
    onFirstFrame() {
      element("cover").hidden = !stopped;
      if (document.activeElement === document.body) canvas.focus({ preventScroll: true });
    },
    onNotice(sentence) {
      element("notice-text").textContent = sentence;
      element("notice").hidden = false;
    },
    onFailure: (sentence) => stop(sentence, "Try again"),
    onQuit: () => stop("The game has ended.", "Play again"),
  });
}

/** @param {unknown} cause */
function stopForPlayer(cause) {
  console.error(cause);
  stop("The game could not start in this browser. A newer one may run it.");
}

function hasWebGL2() {
  const probe = document.createElement("canvas").getContext("webgl2");
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(probe);
}

async function start() {
  if (!globalThis.WebAssembly) return stop("This game needs WebAssembly, which this browser lacks.");
  const files = [downloads.decoders, downloads.sans, downloads.mono, ...downloads.game];
  const early = [downloads.wasm, ...files.filter((file) => !file.late)];
  progress.max = early.reduce((sum, file) => sum + file.size, 0);
  const arriving = Promise.all([
    WebAssembly.compileStreaming(download(downloads.wasm, "application/wasm")),
    Promise.all(files.map(pieceOf)),
    loadScript(downloads.script),
  ]);
  if (!hasWebGL2()) stop("This game needs WebGL 2, which this browser lacks or has switched off.");
  try {
    const [code, pieces] = await arriving;
    if (!stopped) play(code, pieces).catch(stopForPlayer);
  } catch (cause) {
    (cause instanceof WebAssembly.CompileError ? stopForPlayer : stopForDownload)(cause);
  }
}

element("again").onclick = () => location.reload();
element("dismiss").onclick = () => {
  element("notice").hidden = true;
  canvas.focus({ preventScroll: true });
};
start();
