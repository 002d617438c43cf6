// Saves the network that a WebAssembly build of Stockfish 19 holds: network-of.mjs BUILD.wasm FILE

import { readFile, writeFile } from "node:fs/promises";

const HEADER = Buffer.from("fa8a446a05225ba8", "hex");
const LENGTH = 98_511_183;

const [build, file] = process.argv.slice(2);
const module = await WebAssembly.compile(await readFile(build));
// Nothing is run, so the program's imports can be empty. Starting it is enough to fill its memory.
const imports = {};
for (const { module: group, name } of WebAssembly.Module.imports(module)) {
  (imports[group] ??= {})[name] = () => {};
}
const { exports } = await WebAssembly.instantiate(module, imports);
const memory = Object.values(exports).find((item) => item instanceof WebAssembly.Memory);
const bytes = Buffer.from(memory.buffer);
const start = bytes.indexOf(HEADER);
await writeFile(file, bytes.subarray(start, start + LENGTH));
