// The error report, as links that download its files.

const report = {
  /** Where it lies among the saves. It is not kept with them. */
  folder: "",
  /** @type {HTMLElement | undefined} */
  bar: undefined,

  /**
   * @param {string} path
   * @returns {boolean}
   */
  holds: (path) => report.folder !== "" && path.startsWith(`${report.folder}/`),

  /** @param {string} folder */
  offer(folder) {
    report.withdraw();
    report.folder = folder;
    report.bar = Object.assign(document.createElement("div"), { id: "ghost-report" });
    report.bar.style.cssText = "position:fixed;right:12px;bottom:44px;display:flex;gap:8px";
    eachFile(folder, (path) => {
      const link = report.bar.appendChild(document.createElement("a"));
      link.download = PATH.basename(path);
      link.textContent = `Download ${link.download}`;
      link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
      link.style.cssText = "padding:12px;border-radius:6px;background:#dde;color:#112;font:15px sans-serif";
    });
    document.body.append(report.bar);
  },

  withdraw() {
    for (const link of report.bar?.querySelectorAll("a") ?? []) URL.revokeObjectURL(link.href);
    report.bar?.remove();
    report.bar = undefined;
  },
};
