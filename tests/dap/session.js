// Starts the Ghost named by $GHOST on a game of one's own, and connects the client to it.
const { DebugClient } = require("@vscode/debugadapter-testsupport");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ghost = process.env.GHOST ?? path.join(__dirname, "../../build/ghost");

class Session extends DebugClient {
  constructor(t, files) {
    super("", "", "ghost");
    this.t = t;
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "ghost-dap-")));
    t.after(() => fs.rmSync(this.folder, { recursive: true, force: true }));
    this.files = {};
    for (const name in files) this.write(name, files[name]);
    this.printed = "";
    this.on("output", (event) => (this.printed += event.body.output));
  }

  path(name) { return path.join(this.folder, name); }

  write(name, text) {
    this.files[name] = text;
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  // The number of the line that holds `part`.
  line(part, name = "main.lua") {
    return this.files[name].split("\n").findIndex((line) => line.includes(part)) + 1;
  }

  // `ended` gives { status, out, err }.
  spawn(...words) {
    const child = spawn(ghost, words, { cwd: this.folder, stdio: ["ignore", "pipe", "pipe"],
      env: { ...process.env, TMPDIR: this.folder } });
    this.t.after(() => child.kill("SIGKILL"));
    const text = { out: "", err: "" };
    child.stdout.on("data", (data) => (text.out += data));
    child.stderr.on("data", (data) => (text.err += data));
    child.ended = once(child, "close").then(([status]) => ({ status, ...text }));
    return child;
  }

  async run(flags = ["--headless", "--debug-wait"], game = this.folder) {
    this.game = this.spawn("run", game, "--debug", "0", ...flags);
    const [words] = await once(this.game.stderr, "data");
    this.port = Number(/127\.0\.0\.1:(\d+)/.exec(words)[1]);
    return this;
  }

  async open(request = "attach", options = {}) {
    await this.start(this.port);
    this._socket.on("error", () => {});
    this.t.after(() => this.stopAdapter());
    await Promise.all([this.waitForEvent("initialized"), this.initializeRequest()]);
    await this.ask(request, options);
    return this;
  }

  async ask(command, options) { return (await this.send(command, options)).body; }

  async mark(breakpoints, name = "main.lua") {
    const source = { path: this.path(name) };
    return (await this.ask("setBreakpoints", { source, breakpoints })).breakpoints;
  }

  // Makes a request, or calls a function, and waits for the stop that follows.
  async until(action) {
    const [stop] = await Promise.all([this.waitForEvent("stopped"),
      typeof action === "string" ? this.ask(action, { threadId: 1 }) : action()]);
    this.frames = await this.stack(1);
    return { ...stop.body, ...this.frames[0] };
  }

  async stack(threadId) { return (await this.ask("stackTrace", { threadId })).stackFrames; }

  async value(expression, frame = this.frames?.[0], context = "repl") {
    return (await this.ask("evaluate", { expression, frameId: frame?.id, context })).result;
  }

  async scope(name, frame = this.frames[0]) {
    return (await this.ask("scopes", { frameId: frame.id })).scopes.find((s) => s.name === name);
  }

  // The children of a scope or a variable, by name.
  async children({ variablesReference }, options) {
    const { variables } = await this.ask("variables", { variablesReference, ...options });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }
}

module.exports = { Session };
