// What SDL's key handlers leave undone: focus, the browser's own keys, composed text and the
// clipboard.

const keyboard = {
  /** A page may read the clipboard only as the player pastes. This is what was last seen there. */
  clipboard: "",
  /** Focused while the game takes text, for dead keys, input methods and a phone's keyboard. */
  field: document.createElement("input"),
  /** What the field holds at rest, so that a phone's backspace has something to delete. */
  FILLER: " ",

  listen() {
    const field = keyboard.field;
    field.style.cssText = "position:fixed;left:0;top:0;width:1px;padding:0;border:0;opacity:0;pointer-events:none;font-size:16px";
    Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    field.addEventListener("input", (event) => {
      if (/** @type {InputEvent} */ (event).isComposing) keyboard.showComposing();
      else keyboard.takeText();
    });
    field.addEventListener("compositionend", keyboard.takeText);
    addEventListener("keydown", keyboard.sortKey, true);
    addEventListener("keyup", keyboard.sortKey, true);
    addEventListener("paste", (event) => {
      keyboard.clipboard = event.clipboardData.getData("text");
      event.preventDefault();
    });
    // In a frame, keys come only after a click. A phone shows its keyboard only for a gesture.
    options.canvas.addEventListener("pointerdown", () => focus());
    options.canvas.addEventListener("pointerup", () => field.isConnected && field.focus());
  },

  /**
   * Runs before SDL, which keeps nearly every key from the browser.
   * @param {KeyboardEvent} event
   */
  sortKey(event) {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const browsers = /^F(5|11|12)$/.test(event.key) || (command && /^[-+=0lrvIJV]$/.test(event.key));
    if (event.isComposing || (event.key === "Dead" && keyboard.field.isConnected))
      event.stopImmediatePropagation();
    else if (browsers) event.preventDefault = () => {};
    else if (player.context && /^(Page|Arrow|Home|End)/.test(event.key)) event.preventDefault();
  },

  showComposing() {
    const { value, selectionEnd } = keyboard.field, start = value.startsWith(keyboard.FILLER) ? 1 : 0;
    if (!player.context) return;
    const stack = stackSave();
    _page_compose(stringToUTF8OnStack(value.slice(start, 256)), [...value.slice(start, selectionEnd)].length);
    stackRestore(stack);
  },

  /** The browser shows an input method's candidates beside the field. */
  place(x, y, height) {
    const { left, top } = options.canvas.getBoundingClientRect();
    Object.assign(keyboard.field.style, { left: `${left + x}px`, top: `${top + y}px`, height: `${height}px` });
  },

  takeText() {
    const field = keyboard.field, text = field.value;
    field.value = keyboard.FILLER;
    keyboard.showComposing();
    if (!player.context) return;
    for (const character of text ? text.slice(text.startsWith(keyboard.FILLER) ? 1 : 0) : "\b") {
      const stack = stackSave();
      _page_type(stringToUTF8OnStack(character));
      stackRestore(stack);
    }
  },

  /** @param {boolean} on */
  setTyping(on) {
    if (!on) return keyboard.field.remove();
    document.body.append(keyboard.field);
    keyboard.field.value = keyboard.FILLER;
    if (document.hasFocus()) keyboard.field.focus({ preventScroll: true });
  },

  /** @param {string} text */
  async copy(text) {
    keyboard.clipboard = text;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // The older way works in a frame from another origin, and without HTTPS.
      const put = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", put);
      document.execCommand("copy");
      removeEventListener("copy", put);
    }
  },
};
