// Runs a WebAssembly program that was built for WASI, as Cargo's runner:
// run-wasi.mjs [--no-clock] PROGRAM ARGUMENT…

import { readFile } from "node:fs/promises";
import { WASI } from "node:wasi";

const hasClock = process.argv[2] !== "--no-clock";
const args = process.argv.slice(hasClock ? 2 : 3);
const wasi = new WASI({ version: "preview1", args });
const imports = { ...wasi.wasiImport };
if (!hasClock) {
  // Rust's clock panics in a browser, where there is no WASI.
  imports.clock_time_get = () => {
    throw new Error("the program read the clock");
  };
}
const program = await readFile(args[0]);
const { instance } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: imports });
process.exitCode = wasi.start(instance);
