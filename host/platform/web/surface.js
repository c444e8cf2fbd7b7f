// The canvas: its size, fullscreen, and its WebGL context.

const surface = {
  /** In points. */
  width: 0,
  height: 0,
  /** @type {[number, number] | undefined} In the display's pixels, where the browser tells. */
  exact: undefined,
  /** @type {"" | "gesture" | "answer"} What a request for fullscreen waits for. */
  awaited: "",
  lost: false,
  restored: false,

  listen() {
    const canvas = options.canvas;
    try {
      new ResizeObserver(([{ devicePixelContentBoxSize: [box] }]) => {
        surface.exact = [box.inlineSize, box.blockSize];
      }).observe(canvas, { box: "device-pixel-content-box" });
    } catch {
      // Safari cannot tell, and the size is rounded instead.
    }
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Asks for it back.
      surface.lost = true;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      surface.lost = false;
      surface.restored = true;
    });
    // Deleting a context would otherwise take SDL's mouse and touch handlers with it.
    JSEvents.removeAllHandlersOnTarget = () => {};
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const gesture of ["keydown", "pointerup"])
      addEventListener(gesture, () => surface.awaited === "gesture" && surface.setFullscreen(true));
  },

  /** @returns {boolean} Whether the size in points or in pixels has changed. */
  fit() {
    const canvas = options.canvas, box = canvas.getBoundingClientRect();
    const [pixelsWide, pixelsHigh] = [box.width, box.height].map((points, i) => {
      const pixels = points * devicePixelRatio;
      // The observer lags a frame behind a resize.
      const exact = Math.abs(surface.exact?.[i] - pixels) <= 1;
      return Math.max(exact ? surface.exact[i] : Math.round(pixels), 1);
    });
    const width = Math.max(Math.round(box.width), 1), height = Math.max(Math.round(box.height), 1);
    const resized = canvas.width !== pixelsWide || canvas.height !== pixelsHigh;
    const changed = resized || width !== surface.width || height !== surface.height;
    if (resized) Object.assign(canvas, { width: pixelsWide, height: pixelsHigh });
    Object.assign(surface, { width, height });
    return changed;
  },

  /** @param {boolean} on */
  setFullscreen(on) {
    if (on === Boolean(document.fullscreenElement) || !document.fullscreenEnabled) {
      surface.awaited = "";
    } else if (!on) {
      surface.awaited = "";
      document.exitFullscreen().catch(() => {});
    } else if (navigator.userActivation?.isActive === false) {
      surface.awaited = "gesture";
    } else if (surface.awaited !== "answer") {
      surface.awaited = "answer";
      document.documentElement.requestFullscreen().catch(() => {}).then(() => (surface.awaited = ""));
    }
  },

  /** @returns {boolean} */
  isFullscreen: () => Boolean(document.fullscreenElement || surface.awaited),

  /** @returns {boolean} */
  isLost: () => surface.lost || Boolean(GLctx?.isContextLost()),

  /** @returns {boolean} */
  takeRestored() {
    const restored = surface.restored;
    surface.restored = false;
    return restored;
  },
};
