// The bridge to `globalThis.ghostPlugin`, which the maker's own script may define. What that throws
// is logged, and the game plays on.

const plugin = {
  /** @type {string[]} The name and then the text of each answer that the game has yet to take. */
  answers: [],

  /**
   * @param {"open" | "call"} method
   * @param {unknown[]} values
   * @returns {boolean} Whether the page has a plug-in, and it did not throw.
   */
  tell(method, ...values) {
    const script = Reflect.get(globalThis, "ghostPlugin");
    try {
      script?.[method]?.(...values);
      return Boolean(script);
    } catch (thrown) {
      console.error(thrown);
      return false;
    }
  },

  open: () => plugin.tell("open", (name, text = "") => void plugin.answers.push(String(name), String(text))),
};
