// The exported game's file, some of whose pieces are downloaded late. A read waits for its piece, so
// the simulation never sees what has arrived, and a run replays the same anywhere.

/**
 * @typedef {object} Piece
 * @property {number} size
 * @property {Uint8Array} [bytes] Missing until it has been downloaded.
 * @property {string} [url]
 * @property {number} [received] Bytes so far, while it is being preloaded.
 * @property {boolean} [failed] A preload has failed, and the player has been told.
 */

const gameFile = {
  path: "/game",
  TRIES: 3,
  /** The milliseconds after which a preload that failed may be tried again. */
  RETRY: 2000,
  /** The milliseconds that reads have waited. */
  waited: 0,

  create() {
    const node = FS.create(gameFile.path, 0o444);
    node.usedBytes = options.game.reduce((sum, piece) => sum + piece.size, 0);
    const read = (stream, heap, address, length, offset) => {
      let done = 0;
      for (const [piece, start, end] of gameFile.parts(offset, length)) {
        piece.bytes ??= gameFile.waitFor(piece);
        heap.set(piece.bytes.subarray(start, end), address + done);
        done += end - start;
      }
      return done;
    };
    node.stream_ops = { ...node.stream_ops, read };
  },

  /**
   * The pieces that hold a range of the file, each with where the range starts and ends in it.
   * @param {number} offset
   * @param {number} size
   * @returns {Generator<[Piece, number, number]>}
   */
  *parts(offset, size) {
    for (const piece of options.game) {
      const start = Math.max(offset, 0), end = Math.min(offset + size, piece.size);
      if (start < end) yield [piece, start, end];
      offset -= piece.size;
    }
  },

  /**
   * @param {Piece} piece
   * @returns {Uint8Array}
   */
  waitFor(piece) {
    const began = performance.now();
    for (let tries = 0; tries < gameFile.TRIES; tries++) {
      const request = new XMLHttpRequest();
      request.open("GET", piece.url, false);
      // A request that waits can only give text. In this encoding a character is a byte.
      request.overrideMimeType("text/plain; charset=x-user-defined");
      try {
        request.send();
      } catch {
        continue;
      }
      if (request.status !== 200 || request.responseText.length !== piece.size) continue;
      gameFile.waited += performance.now() - began;
      return bytesOfText(request.responseText);
    }
    player.fail("A part of the game could not be downloaded. Check the connection, and reload.");
  },

  /** @param {Piece} piece */
  async download(piece) {
    piece.received = 0;
    try {
      const response = await fetch(piece.url);
      const reader = response.body.getReader(), bytes = new Uint8Array(piece.size);
      for (let chunk; response.ok && (chunk = (await reader.read()).value); ) {
        bytes.set(chunk, piece.received);
        piece.received += chunk.length;
      }
      if (piece.received !== piece.size) throw new Error(`${piece.url} did not arrive whole`);
      piece.bytes = bytes;
    } catch (error) {
      console.warn(error);
      if (!piece.failed) options.onNotice?.("A part of the game has not been downloaded yet. Check the connection.");
      piece.failed = true;
      piece.received = 0;
      setTimeout(() => delete piece.received, gameFile.RETRY);
    }
  },

  /**
   * Starts to download a range of the file.
   * @param {number} offset
   * @param {number} size
   * @returns {number} How much of it has come, from 0 to 1.
   */
  preload(offset, size) {
    let missing = 0;
    for (const [piece, start, end] of gameFile.parts(offset, size)) {
      if (piece.bytes) continue;
      if (piece.received === undefined) gameFile.download(piece);
      missing += (end - start) * (1 - piece.received / piece.size) + 1;
    }
    return missing ? Math.min(Math.max(1 - missing / size, 0), 0.999) : 1;
  },
};

/**
 * @param {string} text Each character's low eight bits are a byte.
 * @returns {Uint8Array}
 */
function bytesOfText(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
