// Starts, runs and ends the player. The linker puts this folder's scripts inside the function
// `ghostPlayer(options)`, where `Module` is the options, and Emscripten's runtime is in scope.

/**
 * @typedef {object} PlayerOptions
 * @property {HTMLCanvasElement} canvas Its id is "canvas", and CSS gives it its size.
 * @property {string} id The game's. Saves are kept under it.
 * @property {Piece[]} game The exported game's file, in order.
 * @property {{sans: Piece, mono: Piece}} fonts The built-in ones, whole.
 * @property {Piece} decoders decoders.wasm.
 * @property {(imports: WebAssembly.Imports, done: Function) => object} instantiateWasm Starts
 *   player.wasm, as Emscripten describes.
 * @property {string[]} [arguments] Those of ghost-player.
 * @property {Record<string, Uint8Array>} [files] Put in the file system first.
 * @property {() => void} [onFirstFrame]
 * @property {(sentence: string) => void} [onNotice] The game goes on.
 * @property {(sentence: string) => void} [onFailure] The game has stopped.
 * @property {(status: number, files: Record<string, Uint8Array>) => void} [onQuit] With all that is
 *   below /out.
 */

/** @type {PlayerOptions} */
const options = Module;

/**
 * Calls `visit` for each file at any depth below a folder.
 * @param {string} folder
 * @param {(path: string, node: object) => void} visit
 */
function eachFile(folder, visit) {
  for (const [name, node] of Object.entries(FS.lookupPath(folder).node.contents)) {
    if (FS.isDir(node.mode)) eachFile(`${folder}/${name}`, visit);
    else visit(`${folder}/${name}`, node);
  }
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function putFile(path, bytes) {
  FS.mkdirTree(PATH.dirname(path));
  FS.writeFile(path, bytes);
}

const player = {
  /** The milliseconds of frames that a game with `--pace fast` runs at a time. */
  FAST_BATCH: 50,
  /** The address of the run, or 0 when there is none. */
  context: 0,
  over: false,

  /** @returns {Promise<void>} */
  async prepare() {
    ENV.GHOST_GL = "es";
    FS.mkdir("/out");
    gameFile.create();
    await Promise.all([storage.load(), decoders.prepare()]);
    for (const [path, bytes] of Object.entries(options.files ?? {})) putFile(path, bytes);
    surface.listen();
    keyboard.listen();
  },

  /**
   * Calls into C. Whatever it throws ends the game, with its saves kept.
   * @param {() => void} call
   */
  guard(call) {
    try {
      call();
    } catch (thrown) {
      if (player.over) return;
      console.error(thrown);
      player.stop();
      options.onFailure?.(`The game has crashed: ${thrown?.message ?? thrown}`);
    }
  },

  /**
   * @param {number} context
   * @param {boolean} fast
   * @returns {never}
   */
  run(context, fast) {
    player.context = context;
    let first = true;
    const frame = () => {
      const until = fast ? performance.now() + player.FAST_BATCH : 0;
      while (player.context) {
        player.guard(() => _page_frame(context));
        // Packets arrive only between batches.
        if (socket.line || performance.now() >= until) break;
      }
      if (!player.context) return;
      storage.keepChanges();
      requestAnimationFrame(frame);
      if (first) options.onFirstFrame?.();
      first = false;
    };
    requestAnimationFrame(frame);

    // A hidden tab gets no frames, and may be discarded with no further word.
    document.addEventListener("visibilitychange", () => {
      if (!player.context) return;
      Module.SDL2?.audioContext?.[document.hidden ? "suspend" : "resume"]();
      if (document.hidden) storage.keepAll();
    });
    // The game's `quit` runs as the page goes, so a page that the browser brings back starts anew.
    addEventListener("pagehide", () => player.context && player.guard(() => _page_close(context)));
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    throw "unwind"; // Emscripten's way out of `main` that leaves the program running.
  },

  stop() {
    player.context = 0;
    player.over = true;
    storage.keepAll();
    surface.setFullscreen(false);
    keyboard.setTyping(false);
    if (Module.SDL2?.audioContext?.state === "running") Module.SDL2.audioContext.suspend();
  },

  /** @param {number} status */
  quit(status) {
    player.stop();
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    eachFile("/out", (path) => (files[path] = FS.readFile(path)));
    options.onQuit?.(status, files);
  },

  /**
   * @param {string} sentence
   * @returns {never}
   */
  fail(sentence) {
    player.stop();
    options.onFailure?.(sentence);
    throw "unwind";
  },
};

Module.noInitialRun = true;
Module.postRun = async () => {
  await player.prepare();
  player.guard(() => {
    const status = callMain(["--exported", gameFile.path, ...(options.arguments ?? [])]);
    if (!player.context && !player.over) player.quit(status);
  });
};
