// Browsers and native games meet in rooms on two relays, behind nginx as docs/relay.md sets it up.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Tab, exportGame, folder, launch, newPath, root, run, until } from "./browser.js";

const children = [];
after(() => children.forEach((child) => child.kill()));

function start(program, ...words) {
  const child = spawn(program, words.map(String), { cwd: root, env: { PATH: `${process.env.PATH}:/usr/sbin`, HOME: newPath("home") } });
  children.push(child);
  child.said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (child.said += text));
  child.says = (pattern) => until(() => `${pattern} in:\n${child.said}`, () => child.said.match(pattern));
  return child;
}

const ghost = (...words) => start(process.env.GHOST ?? path.join(root, "build/ghost"), ...words);

/** Returns the public address. nginx also serves `site` there, so that its page is `https`. */
async function startRelays(site) {
  const top = folder({});
  let config = fs.readFileSync(path.join(root, "docs/relay.md"), "utf8").match(/```nginx\n([^`]*)/)[1];
  for (const number of [1, 2]) {
    const [, address] = await ghost("relay", "127.0.0.1:0", "--number", number, "--timeout", 200).says(/on (\S+)\n/);
    config = config.replaceAll(`127.0.0.1:900${number};`, `${address};`);
  }
  run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=127.0.0.1",
    "-keyout", `${top}/relay.key`, "-out", `${top}/relay.pem`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${top};`).join("");
  config = config.replaceAll("/etc/ssl", top).replace("http {", `http { access_log off; ${scratch}`)
    .replace("location = /0", `location / { root ${site}; } $&`);
  for (let tries = 0; tries < 20; tries++) {
    const port = 20000 + Math.floor(Math.random() * 10000);
    fs.writeFileSync(`${top}/nginx.conf`, config.replace(/203\.0\.113\.7:(\d+)/g, (_, given) => `127.0.0.1:${port + (given - 7777)}`));
    const nginx = start("nginx", "-c", `${top}/nginx.conf`, "-e", "stderr", "-g", `daemon off; master_process off; pid ${top}/pid;`);
    await until("nginx", () => fs.existsSync(`${top}/pid`) || nginx.exitCode !== null);
    if (nginx.exitCode === null) return `127.0.0.1:${port}`;
    assert.match(nginx.said, /already in use/);
  }
  throw new Error("no port is free");
}

test("each kind opens rooms on both relays, and joins the other's, also from a hidden tab", async () => {
  const game = folder({
    "game.json": { id: "sums", width: 64, height: 64 },
    "main.lua": `local sum = 0
      return { update = function()
        sum = sum + math.random(100) * ghost.input.value("right", 1) + ghost.input.value("right", 2)
        if ghost.app.tick == 40 then print("sum " .. sum) ghost.app.quit() end
      end }`,
  });
  const address = await startRelays(exportGame(game));
  const keys = "5 right 1\n30 right 0", input = path.join(folder({ keys }), "keys");
  const browser = await launch();
  after(() => browser.close());
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  const native = (...words) => ghost("run", game, "--headless", "--input", input, "--relay", address, ...words);
  const inBrowser = (...words) => Tab.open(context, `https://${address}/`,
    { words: ["--headless", "--input", "/keys", "--relay", address, ...words], files: { "/keys": keys } });
  const agree = async (child, tab) => assert.equal((await tab.expect(/^sum (\d+)/))[1], (await child.says(/sum (\d+)/))[1]);
  const hide = () => {
    Object.defineProperty(document, "hidden", { value: true });
    globalThis.requestAnimationFrame = () => 0;
  };

  const relays = [];
  for (let i = 0; i < 2; i++) {
    const opener = native();
    const [, code] = await opener.says(/In room (\S+) /);
    await agree(opener, await inBrowser("--room", code));
    const tab = await inBrowser();
    const [, other] = await tab.expect(/In room (\S+) /);
    if (i === 1) await tab.page.evaluate(hide);
    await agree(native("--room", other), tab);
    relays.push(code[0], other[0]);
  }
  assert.deepEqual(relays, ["1", "1", "2", "2"]);
});
