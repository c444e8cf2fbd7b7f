// The second half of the program, which cmake/web_split.cmake makes. Until it is loaded, each of its
// functions has a placeholder in the table, which loads it.

const decoders = {
  /** @type {WebAssembly.Imports | undefined} The first half's exports, until this one has them. */
  imports: undefined,

  placeholder: new Proxy({}, {
    get: (_, slot) => (...values) => {
      if (decoders.imports) {
        const code = new WebAssembly.Module(options.decoders.bytes ?? gameFile.waitFor(options.decoders));
        new WebAssembly.Instance(code, decoders.imports);
        decoders.imports = undefined;
      }
      return wasmTable.get(Number(slot))(...values);
    },
  }),

  /** Loads them ahead of the game, if the page has downloaded them. */
  async prepare() {
    if (!options.decoders?.bytes) return;
    await WebAssembly.instantiate(options.decoders.bytes, decoders.imports);
    decoders.imports = undefined;
  },
};

const instantiateFirstHalf = options.instantiateWasm;
Module.instantiateWasm = (imports, done) =>
  instantiateFirstHalf({ ...imports, placeholder: decoders.placeholder }, (instance, code) => {
    decoders.imports = { primary: instance.exports };
    done(instance, code);
  });
