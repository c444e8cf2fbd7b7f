// The one WebSocket, to a relay.
const socket = {
  /** Packets that may wait for the next frame. */
  MOST_WAITING: 512,
  /** @type {WebSocket | null} */
  line: null,
  /** @type {Uint8Array[]} */
  waiting: [],

  /** @param {string} place A host, a port and a path. */
  open(place) {
    socket.close();
    try {
      socket.line = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${place}`);
    } catch {
      return; // The browser refuses some ports. It reads as closed.
    }
    socket.line.binaryType = "arraybuffer";
    socket.line.onmessage = ({ data }) => {
      if (socket.waiting.length < socket.MOST_WAITING) socket.waiting.push(new Uint8Array(data));
      // A hidden tab gets no frames, and would lose its place in the room.
      if (document.hidden && player.context) player.guard(() => _page_frame(player.context));
    };
  },

  close() {
    if (socket.line) socket.line.onmessage = null;
    socket.line?.close();
    socket.line = null;
    socket.waiting = [];
  },

  /** @param {Uint8Array} packet */
  send(packet) {
    if (socket.line?.readyState === WebSocket.OPEN) socket.line.send(packet);
  },

  /**
   * @param {Uint8Array} out
   * @returns {number} The size of the next packet, 0 if that is too large, or -1 if there is none.
   */
  receive(out) {
    const packet = socket.waiting.shift();
    if (!packet) return -1;
    if (packet.length > out.length) return 0;
    out.set(packet);
    return packet.length;
  },
};
