// The functions of page.h, for the linker.
addToLibrary({
  // The parts of Emscripten's runtime that this folder's scripts use.
  page_run__deps: ["$ENV", "$FS", "$GL", "$JSEvents", "$PATH", "$stringToNewUTF8",
    "$stringToUTF8OnStack", "$wasmTable", "$stackSave", "$stackRestore"],

  page_waited_seconds: () => gameFile.waited / 1000,
  page_preload: (path, offset, size) =>
    UTF8ToString(path) === gameFile.path ? gameFile.preload(offset, size) : 1,
  page_read_font: (name, out, size) => {
    const font = options.fonts[PATH.basename(UTF8ToString(name)).replace(".ttf", "")];
    if (font.size !== size) player.fail("The game's fonts do not match its player. Export it again.");
    HEAPU8.set(font.bytes ?? gameFile.waitFor(font), out);
  },

  page_fail: (message) => player.fail(UTF8ToString(message)),
  page_offer_folder: (path) => report.offer(UTF8ToString(path)),
  page_withdraw_offer: () => report.withdraw(),
  page_run: (context, fast) => player.run(context, fast),
  page_quit: (status) => player.quit(status),

  page_fit_canvas: (width, height) => {
    const changed = surface.fit();
    HEAP32[width >> 2] = surface.width;
    HEAP32[height >> 2] = surface.height;
    return changed;
  },
  page_set_fullscreen: (on) => surface.setFullscreen(Boolean(on)),
  page_is_fullscreen: () => surface.isFullscreen(),
  page_context_is_lost: () => surface.isLost(),
  page_take_restored_context: () => surface.takeRestored(),

  page_socket_open: (place) => socket.open(UTF8ToString(place)),
  page_socket_close: () => socket.close(),
  page_socket_state: () => socket.line?.readyState ?? WebSocket.CLOSED,
  page_socket_send: (bytes, size) => socket.send(HEAPU8.slice(bytes, bytes + size)),
  page_socket_receive: (out, most) => socket.receive(HEAPU8.subarray(out, out + most)),

  page_place_typing: (x, y, height) => keyboard.place(x, y, height),
  page_set_typing: (on) => keyboard.setTyping(Boolean(on)),
  page_clipboard: () => stringToNewUTF8(keyboard.clipboard),
  page_set_clipboard: (text) => keyboard.copy(UTF8ToString(text)),

  page_open_url: (url) => void window.open(UTF8ToString(url), "_blank", "noopener"),
  page_plugin_open: () => plugin.open(),
  page_plugin_call: (name, text) => void plugin.tell("call", UTF8ToString(name), UTF8ToString(text)),
  page_plugin_take: () => (plugin.answers.length > 0 ? stringToNewUTF8(plugin.answers.shift()) : 0),
});
