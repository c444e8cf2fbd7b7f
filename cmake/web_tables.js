// Moves the tables of late libraries from player.wasm to decoders.wasm, which writes them into the
// memory as it loads. wasm-split moves only functions. web_split.cmake runs this with the two
// modules, the linker's map, and a pattern for the libraries, whose tables only their own functions
// may read.
import fs from "node:fs";

const [playerPath, decodersPath, mapPath, libraries] = process.argv.slice(2);
const DATA = 11, DATA_COUNT = 12, I32_CONST = 0x41, END = 0x0b, HEADER_SIZE = 8;

/** LEB128 for a number from 0 up, in a form that reads alike as signed and as unsigned. */
const encode = (number) => (number < 64 ? [number] : [(number & 127) | 128, ...encode(number >> 7)]);

function reader(bytes, at = 0) {
  const number = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * number());
  const sized = (size = number()) => bytes.subarray(at, (at += size));
  return { number, sized, done: () => at >= bytes.length };
}

function sectionsOf(module) {
  const sections = [];
  for (const read = reader(module, HEADER_SIZE); !read.done(); )
    sections.push({ id: read.number(), body: read.sized() });
  return sections;
}

function segmentsOf(sections) {
  const read = reader(sections.find(({ id }) => id === DATA).body);
  return Array.from({ length: read.number() }, () => {
    if (read.number() !== 0 || read.number() !== I32_CONST) throw new Error("a segment has no fixed address");
    const address = read.number();
    read.number();
    return { address, bytes: read.sized() };
  });
}

function write(path, module, segments) {
  const data = Buffer.concat([Buffer.from(encode(segments.length)), ...segments.flatMap(({ address, bytes }) =>
    [Buffer.from([0, I32_CONST, ...encode(address), END, ...encode(bytes.length)]), bytes])]);
  const sections = [...sectionsOf(module).filter(({ id }) => id !== DATA && id !== DATA_COUNT), { id: DATA, body: data }];
  const made = Buffer.concat([module.subarray(0, HEADER_SIZE),
    ...sections.flatMap(({ id, body }) => [Buffer.from([id, ...encode(body.length)]), body])]);
  if (!WebAssembly.validate(made)) throw new Error(`${path} would not be valid`);
  fs.writeFileSync(path, made);
}

const player = fs.readFileSync(playerPath), segments = segmentsOf(sectionsOf(player));
const isLate = new Uint8Array(segments.at(-1).address + segments.at(-1).bytes.length);
const table = new RegExp(`^ *(\\w+) +\\w+ +(\\w+) .*(?:${libraries})\\.a\\(.*\\):\\(\\.rodata\\.`, "gm");
for (const [, address, size] of fs.readFileSync(mapPath, "utf8").matchAll(table))
  isLate.fill(1, parseInt(address, 16), parseInt(address, 16) + parseInt(size, 16));

const halves = [[], []];
for (const { address, bytes } of segments)
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    while (end < bytes.length && isLate[address + end] === isLate[address + start]) end++;
    const part = bytes.subarray(start, end);
    if (part.some(Boolean)) halves[isLate[address + start]].push({ address: address + start, bytes: part });
  }
write(playerPath, player, halves[0]);
write(decodersPath, fs.readFileSync(decodersPath), halves[1]);
