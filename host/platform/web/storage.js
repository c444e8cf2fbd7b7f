// Keeps the save folder in the browser. IndexedDB has room for it, but a write there is lost if the
// tab closes first. So each change is also noted in localStorage, at once, until IndexedDB has it.

const storage = {
  folder: "/saves",
  /** What each key of this game starts with. An id holds no slash. */
  prefix: `ghost/${options.id}/`,
  /** A note holds a mark, and then the file's bytes as characters. */
  WRITTEN: "+",
  DELETED: "-",
  /** @type {IDBDatabase | undefined} */
  database: undefined,
  /** @type {Map<string, {node: object, size: number}>} Each file as it was last kept. */
  kept: new Map(),
  changed: false,
  told: false,

  /**
   * @param {IDBRequest} request
   * @returns {Promise<any>}
   */
  result: (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    }),

  /** @returns {Promise<Map<string, Uint8Array>>} By key. */
  async readDatabase() {
    try {
      const opening = indexedDB.open("ghost-saves", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await storage.result(opening);
      const store = database.transaction("files").objectStore("files");
      const range = IDBKeyRange.bound(storage.prefix, `${storage.prefix}\uffff`);
      const [keys, files] = await Promise.all(
        [store.getAllKeys(range), store.getAll(range)].map(storage.result),
      );
      storage.database = database;
      return new Map(keys.map((key, i) => [key, files[i]]));
    } catch {
      return new Map();
    }
  },

  /** @returns {[string, string][]} Keys and their notes. */
  readNotes() {
    try {
      return Object.entries(localStorage).filter(([key]) => key.startsWith(storage.prefix));
    } catch {
      if (!storage.database) storage.tell();
      return [];
    }
  },

  /** @returns {Promise<void>} */
  async load() {
    const files = await storage.reading;
    for (const [key, note] of storage.readNotes()) {
      const bytes = note[0] === storage.WRITTEN ? bytesOfText(note.slice(1)) : undefined;
      if (bytes) files.set(key, bytes);
      else files.delete(key);
      if (storage.database) storage.keep(key, bytes);
    }
    FS.mkdir(storage.folder);
    for (const [key, bytes] of files) putFile(`${storage.folder}/${key}`, bytes);
    storage.kept = storage.look();
    // A save takes its name by one of these, and loses it by the other.
    for (const name of ["rename", "unlink"]) {
      const original = FS[name];
      FS[name] = (...paths) => {
        storage.changed = true;
        return original(...paths);
      };
    }
  },

  /** @returns {Map<string, {node: object, size: number}>} The files as they are now, by key. */
  look() {
    const files = new Map();
    eachFile(storage.folder, (path, node) => {
      if (!report.holds(path))
        files.set(path.slice(storage.folder.length + 1), { node, size: node.usedBytes });
    });
    return files;
  },

  /** For each frame. It misses a file that only grows, as a log does. */
  keepChanges() {
    if (storage.changed) storage.keepAll();
  },

  keepAll() {
    const before = storage.kept;
    storage.kept = storage.look();
    storage.changed = false;
    for (const [key, { node, size }] of storage.kept) {
      if (before.get(key)?.node !== node || before.get(key).size !== size)
        storage.keep(key, FS.readFile(`${storage.folder}/${key}`));
    }
    for (const key of before.keys()) if (!storage.kept.has(key)) storage.keep(key, undefined);
  },

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} bytes
   * @returns {string | undefined} The note, unless it was refused.
   */
  note(key, bytes) {
    try {
      let note = bytes ? storage.WRITTEN : storage.DELETED;
      for (let at = 0; at < bytes?.length; at += 8192)
        note += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
      localStorage.setItem(key, note);
      return note;
    } catch {
      return undefined;
    }
  },

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} bytes Undefined for a file that has been deleted.
   */
  keep(key, bytes) {
    const note = storage.note(key, bytes);
    const peek = () => {
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    };
    const outdated = peek(); // This note, or an older one that it could not replace.
    const refused = () => note || storage.tell();
    try {
      const transaction = storage.database.transaction("files", "readwrite");
      if (bytes) transaction.objectStore("files").put(bytes, key);
      else transaction.objectStore("files").delete(key);
      transaction.onabort = refused;
      transaction.oncomplete = () => outdated && peek() === outdated && localStorage.removeItem(key);
      transaction.commit?.();
    } catch {
      refused();
    }
  },

  tell() {
    if (!storage.told)
      options.onNotice?.("This browser refuses to store the game's saves, so they last only until you leave the page.");
    storage.told = true;
  },
};

/** The database is read while the program compiles. */
storage.reading = storage.readDatabase();
