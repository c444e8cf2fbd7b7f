// `ghost run --debug`, driven by the client that VS Code's own adapters are tested with.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const node_test = require("node:test");
const { Session } = require("./session");

const test = (name, body) => node_test(name, { timeout: 180000 }, body);
const texts = (rows) => Object.fromEntries(Object.values(rows).map((row) => [row.name, row.value]));
const sample = (name) => fs.readFileSync(`${__dirname}/games/${name}.lua`, "utf8");
const counting = () => ({ "main.lua": sample("counting"), "lib/maths.lua": sample("maths") });
const REALTIME = ["--headless", "--pace", "realtime"];

async function stopped_at(t, files, part, more = {}, flags = undefined) {
  const s = await (await new Session(t, files).run(flags)).open();
  await s.mark([{ line: s.line(part), ...more }]);
  s.first = await s.until("configurationDone");
  return s;
}

test("the client's own scenario catches init", async (t) => {
  const s = await new Session(t, counting()).run();
  await s.start(s.port);
  await s.hitBreakpoint({}, { path: s.path("main.lua"), line: s.line("ball = ghost") });
  await s.stop();
  assert.equal((await s.game.ended).status, 0);
});

test("a launch restarts a running game, and an attach leaves it be", async (t) => {
  const s = await (await new Session(t, counting()).run(REALTIME)).open("attach");
  await s.ask("configurationDone");
  assert.equal((await s.until("pause")).reason, "pause");
  // The pause may have come before the game began.
  await s.mark([{ line: s.line("total = total") }]);
  await s.until("continue");
  await s.value("total = 5000");
  await s.stop();
  await s.open("launch", { stopOnEntry: true });
  assert.ok(Number(await s.value("total", null)) >= 5000);
  await s.mark([{ line: s.line("ball = ghost") }]);
  const entry = await s.until("configurationDone");
  assert.deepEqual([entry.reason, entry.line], ["entry", 1]);
  assert.equal(await s.value("math.abs(-1)"), "1");
  assert.equal((await s.until("continue")).name, "init");
  assert.equal(await s.value("total"), "0");
  assert.equal((await s.until("restart")).name, "init");
});

test("conditions, hit counts and log points", async (t) => {
  const s = await stopped_at(t, counting(), "total = total", { condition: "tick == 7" });
  assert.equal(await s.value("tick, total"), "7, 42");
  await s.mark([{ line: s.line("total = total"), hitCondition: "3" },
    { line: s.line("local twice"), logMessage: "at {tick}: {'ok'}" }]);
  await s.until("continue");
  assert.equal(await s.value("tick"), "10");
  assert.equal(s.printed, "begun\nat 8: ok\nat 9: ok\nat 10: ok\n");
  await s.mark([{ line: s.line("total = total"), condition: "no.such" }]);
  await s.until("continue");
  assert.match(s.printed, /breakpoint at line \d+: .*nil value \(global 'no'\)/);
});

test("hit counts take a sign, and a malformed one spoils no other breakpoint", async (t) => {
  const s = await stopped_at(t, counting(), "total = total", { hitCondition: "> 2" });
  assert.equal(await s.value("tick"), "3");
  await s.mark([{ line: s.line("total = total"), hitCondition: "% 3" },
    { line: s.line("total = total"), hitCondition: "often" },
    { line: s.line("local twice"), hitCondition: "== 2", logMessage: "at {tick}" }]);
  await s.until("continue");
  assert.equal(await s.value("tick"), "6");
  await s.until("continue");
  assert.equal(await s.value("tick"), "9");
  assert.equal(s.printed, "begun\nat 5\n");
});

test("a breakpoint moves to the next code, or says why it has none", async (t) => {
  const s = await (await new Session(t, { ...counting(), "far.lua": `${"\n".repeat(400)}x = 1` })
    .run()).open();
  const [moved, beyond] = await s.mark([{ line: s.line("-- Adds") }, { line: 999 }]);
  assert.deepEqual([moved.verified, moved.line], [true, s.line("local tick")]);
  assert.match(beyond.message, /no code/);
  assert.equal((await s.mark([{ line: 1 }], "far.lua"))[0].line, 401);
  const source = { path: new Session(t, counting()).path("main.lua") };
  const other = await s.ask("setBreakpoints", { source, breakpoints: [{ line: 1 }] });
  assert.match(other.breakpoints[0].message, /none of the game's files/);
});

test("steps go in, out, over, and on to the next callback", async (t) => {
  const s = await stopped_at(t, counting(), "local twice");
  await s.mark([]);
  assert.equal((await s.until("stepIn")).source.path, s.path("lib/maths.lua"));
  assert.deepEqual(s.frames.map((frame) => frame.name), ["double", "update"]);
  assert.equal(await s.value("n"), "1");
  assert.equal(await s.value("dt == 1 / 60", s.frames[1]), "true");
  assert.equal((await s.until("stepOut")).line, s.line("total = total"));
  assert.equal((await s.until("stepOut")).name, "draw");
  assert.equal((await s.until("stepOut")).line, s.line("local tick"));
  await s.until("next");
  const over = await s.until("next");
  assert.deepEqual([over.reason, over.line], ["step", s.line("total = total")]);
});

test("locals, upvalues, globals, tables, views and modules", async (t) => {
  const s = await stopped_at(t, counting(), "total = total", { condition: "tick == 2" });
  const locals = await s.scope("Locals");
  assert.deepEqual(Object.keys(await s.children(locals)), ["dt", "tick", "twice"]);
  assert.equal((await s.children(await s.scope("Upvalues"))).total.value, "2");
  const file = await s.children(await s.scope("File"));
  assert.equal(file.ball.type, "ghost.Body");
  assert.equal((await s.children(file.ball)).x.value, "30.0");
  assert.deepEqual(texts(await s.children(file.odd)), { "[1]": "10", '["a b"]': "true",
    text: '"é\\xFF\\x00\\n"', "(metatable)": "{__index = a function, __tostring = a function}" });
  const globals = await s.children(await s.scope("Globals"));
  assert.equal(globals.LONG.indexedVariables, 500);
  assert.deepEqual(texts(await s.children(globals.LONG, { filter: "indexed", start: 200, count: 2 })),
    { "[201]": "201", "[202]": "202" });
  assert.deepEqual(await s.children(globals.LONG, { filter: "named" }), {});
  assert.equal((await s.children((await s.children(globals.ghost)).app)).tick.value, "2");

  const set = ({ variablesReference }, name, value) =>
    s.ask("setVariable", { variablesReference, name, value });
  await set(locals, "twice", "tick * 50");
  await set(file.odd, "[1]", "'ten'");
  await assert.rejects(set(file.ball, "x", "1"), /set_position/);
  await assert.rejects(s.value("total = 1", s.frames[0], "hover"), /near '='/);
  await assert.rejects(s.value("ghost.physics.destroy(ball)"), /ghost.physics.destroy/);
  await s.until("next");
  assert.equal(await s.value("total, odd[1]"), '102, "ten"');
  await assert.rejects(s.children(locals), /out of date/);
});

test("coroutines: stacks through a resume, suspended ones, and a step over a yield", async (t) => {
  const s = await stopped_at(t, { "main.lua": sample("coroutines") }, "coroutine.yield(lap)");
  assert.deepEqual(s.frames.filter((frame) => frame.source).map((frame) => frame.line),
    [s.line("coroutine.yield(lap)"), s.line("walk(3"), s.line("coroutine.resume(walker)")]);
  assert.equal(await s.value("select('#', ...), ..."), '2, "north", nil');
  const { threads } = await s.ask("threads");
  assert.deepEqual(threads.map((thread) => thread.name),
    ["game", `coroutine at main.lua:${s.line("coroutine.yield(secret)")}`]);
  assert.equal(await s.value("secret", (await s.stack(threads[1].id))[0]), "99");
  await s.mark([]);
  assert.equal((await s.until("next")).line, s.line("laps = lap"));
  assert.equal(await s.value("ghost.app.tick"), "2");
});

test("errors stop where they are raised", async (t) => {
  const s = await (await new Session(t, { "main.lua": sample("failing") }).run()).open();
  await s.ask("setExceptionBreakpoints", { filters: ["uncaught", "coroutine"] });
  assert.equal((await s.until("configurationDone")).line, s.line("inside"));
  assert.equal(await s.value("clue"), "1");
  assert.match(await s.value("coroutine.close(dying)", s.frames.at(-1)), /^false, .*inside 1/);
  const stop = await s.until("continue");
  assert.deepEqual([stop.reason, stop.line], ["exception", s.line("nothing.field")]);
  assert.match((await s.ask("exceptionInfo", { threadId: 1 })).description, /local 'nothing'/);
  assert.equal(await s.value("clue"), "2");
  const [exit] = await Promise.all([s.waitForEvent("exited"), s.ask("continue")]);
  assert.equal(exit.body.exitCode, 1);
  await s.stop();
  assert.match((await s.game.ended).err, /local 'nothing'/);
});

for (const [what, code, message] of [
  ["at the top level", "error('early')", /early/],
  ["a stack overflow", "local function f() return 1 + f() end f()", /stack overflow/],
  ["an endless loop", "while true do end", /endless loop/],
]) test(`an error stops the game: ${what}`, async (t) => {
  const s = new Session(t, { "main.lua": `local clue = 3\n${code}`,
    "game.json": `{"limits": {"tick_seconds": ${what === "an endless loop" ? 0.1 : 100}}}` });
  await (await s.run()).open();
  const stop = await s.until("configurationDone");
  assert.match(stop.text, message);
  assert.equal(stop.line, 2);
  if (what !== "a stack overflow") assert.equal(await s.value("clue"), "3");
  await s.stop();
  assert.equal((await s.game.ended).status, 1);
});

test("a pause reaches into a loop, and into a game that runs no Lua", async (t) => {
  const s = new Session(t, { "game.json": '{"limits": {"tick_seconds": 100}}',
    "main.lua": "print(('x'):rep(70000))\nwhile not done do\nend\nreturn {}" });
  await (await s.run([...REALTIME, "--debug-wait"])).open();
  await Promise.all([s.waitForEvent("output"), s.ask("configurationDone")]);
  assert.equal((await s.until("pause")).name, "top level");
  await s.value("done = true");
  await s.ask("continue");
  while ((await s.value("ghost.app.tick", null)) === "0");
  assert.equal((await s.until("pause")).reason, "pause");
  assert.deepEqual(s.frames, []);
});

test("breakpoints outlast a reload, and follow the code", async (t) => {
  const s = await stopped_at(t, counting(), "-- Adds", {}, [...REALTIME, "--debug-wait"]);
  const [kept] = await s.mark([{ line: s.line("-- Adds"), condition: "EDITED" }]);
  await s.ask("continue");
  const moved = s.waitForEvent("breakpoint");
  const stop = await s.until(() => s.write("main.lua", sample("counting")
    .replace("  local tick", "\n  local tick").replace("return game", "EDITED = true\nreturn game")));
  assert.deepEqual([stop.line, stop.hitBreakpointIds], [kept.line + 1, [kept.id]]);
  assert.equal((await moved).body.breakpoint.line, kept.line + 1);
});

test("looking changes nothing, and does not count against the time limit", async (t) => {
  const files = { ...counting(), "game.json": '{"limits": {"tick_seconds": 0.5}}' };
  const flags = ["--headless", "--ticks", "5"];
  const s = await stopped_at(t, files, "total = total", { condition: "math.random() and {}" },
    [...flags, "--debug-wait", "--record", "run.rec"]);
  await assert.rejects(s.value("while true do end"), /endless loop/);
  for (let tick = 1; tick <= 3; tick++) {
    await s.ask("threads");
    for (const name of ["Locals", "Upvalues", "File", "Globals"])
      for (const row of Object.values(await s.children(await s.scope(name))))
        if (row.variablesReference) await s.children(row);
    await s.value("{}, math.random(), ghost.debug.clock(), coroutine.create(print), ghost.vec2");
    await s.until("continue");
  }
  await s.stop();
  const { status, out } = await s.game.ended;
  assert.equal(status, 0);
  assert.match(out, /^begun\n30\t/);
  assert.equal(out, (await s.spawn("run", ".", ...flags).ended).out);
  assert.equal(out, (await s.spawn("replay", "run.rec", ".", "--headless").ended).out);
});

test("a game in an archive gives its sources", async (t) => {
  const s = new Session(t, counting());
  execFileSync("zip", ["-qr", "game.zip", "main.lua", "lib"], { cwd: s.folder });
  await (await s.run(undefined, "game.zip")).open();
  await s.mark([{ line: s.line("local twice") }]);
  assert.equal((await s.until("configurationDone")).source.path, s.path("main.lua"));
  const { source } = await s.until("stepIn");
  const { content } = await s.ask("source", { source, sourceReference: source.sourceReference });
  assert.equal(content, sample("maths"));
});

test("malformed messages are survived", async (t) => {
  const s = await new Session(t, counting()).run();
  const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  const quit = framed('{"seq":1,"type":"request","command":"terminate"}');
  for (const junk of ["Content-Length: -1\r\n\r\n", "Content-Length: 99999999999\r\n\r\n",
    "x".repeat(5000), `POST / HTTP/1.1\r\n${quit}`]) {
    const socket = net.connect(s.port, "127.0.0.1").on("error", () => {}).resume();
    socket.write(junk);
    await new Promise((resolve) => socket.on("close", resolve));
  }
  await s.open();
  for (const body of ["", "{", "[1]", "[".repeat(5000), '{"type":7}']) s._socket.write(framed(body));
  await assert.rejects(s.ask("levitate"), /no request 'levitate'/);
  await assert.rejects(s.ask("next"), /not stopped/);
  await assert.rejects(s.value("1"), /not started/);
  await s.mark([{ line: s.line("total = total") }]);
  await s.until("configurationDone");
  const keys = ["source", "breakpoints", "frameId", "threadId", "variablesReference", "expression",
    "name", "value", "start", "levels", "sourceReference", "filters"];
  for (const command of ["setBreakpoints", "stackTrace", "scopes", "variables", "setVariable",
    "evaluate", "source", "setExceptionBreakpoints"])
    for (const value of [null, -1, 1, 2 ** 40, 1e300, "x", [null, { line: -5 }], { path: 3 }])
      await s.ask(command, Object.fromEntries(keys.map((key) => [key, value]))).catch(() => {});
  assert.equal(await s.value("tick"), "1");
  await s.ask("terminate");
  assert.equal((await s.game.ended).status, 0);
});

test("a port that is taken is an error, and only loopback is listened on", async (t) => {
  const s = await new Session(t, counting()).run();
  const port = s.port.toString(16).toUpperCase().padStart(4, "0");
  assert.match(fs.readFileSync("/proc/net/tcp", "utf8"), new RegExp(` 0100007F:${port} 0+:0+ 0A`));
  const second = await s.spawn("run", ".", "--headless", "--debug", `${s.port}`).ended;
  assert.equal(second.status, 1);
  assert.match(second.err, /cannot listen on 127.0.0.1:\d+: Address already in use/);
  s.game.kill("SIGINT");
  assert.equal((await s.game.ended).status, 0);
});

test("a window that is stopped keeps its keys for later, and can be ended", async (t) => {
  if (!process.env.DISPLAY) return t.skip("there is no display");
  const files = { ...counting(), "game.json": '{"title": "Stopped here"}' };
  const s = await stopped_at(t, files, "total = total", {}, ["--debug-wait"]);
  const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8" }).trim();
  const window = xdotool("search", "--sync", "--onlyvisible", "--name", "Stopped here");
  xdotool("windowfocus", "--sync", window, "keydown", "a");
  await s.mark([{ line: s.line("total = total"), condition: "ghost.input.down('key:a')" }]);
  assert.equal(await s.value("ghost.input.down('key:a')"), "false");
  await s.until("continue");
  const ended = once(s, "terminated");
  xdotool("keyup", "a");
  s.game.kill("SIGTERM");
  await ended;
  await s.stop();
  assert.equal((await s.game.ended).status, 0);
});

test("a rewind passes breakpoints by, and a loop's preview stops at them", async (t) => {
  if (!process.env.DISPLAY) return t.skip("there is no display");
  const files = { ...counting(), "game.json": '{"title": "Rewound"}' };
  const s = await stopped_at(t, files, "total = total", { condition: "tick == 5" },
    ["--debug-wait", "--log", "info"]);
  const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8" }).trim();
  const window = xdotool("search", "--sync", "--onlyvisible", "--name", "Rewound");
  xdotool("windowfocus", "--sync", window);
  await s.mark([{ line: s.line("total = total"), condition: "tick == 2" }]);
  await s.ask("continue", { threadId: 1 });
  // Gives the tick at which a rewind arrives.
  const rewind = (...keys) => new Promise((resolve, reject) => {
    s.once("stopped", () => reject(new Error("the rewind stopped at a breakpoint")));
    s.game.stderr.on("data", (data) => {
      const arrived = /at tick (\d+)/.exec(data);
      if (arrived) resolve(Number(arrived[1]));
    });
    xdotool("key", ...keys);
  });
  let tick = await rewind("F6", "comma");
  assert.ok(tick >= 4);
  while (tick > 0) tick = await rewind("shift+comma");
  await s.until(() => xdotool("key", "l"));
  assert.equal(await s.value("tick"), "2");
});
