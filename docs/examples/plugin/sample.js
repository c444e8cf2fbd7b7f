// sample.c for the web.
globalThis.ghostPlugin = {
  open(answer) {
    this.answer = answer;
  },

  call(name, text) {
    if (name === "player") {
      this.answer("player", "Sample Player");
    } else if (name === "unlock") {
      globalThis.console.log(`store: unlock ${text}`);
      globalThis.setTimeout(() => this.answer("unlocked", text));
    } else {
      this.answer("unknown", name);
    }
  },
};
