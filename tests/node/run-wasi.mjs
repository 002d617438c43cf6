// Runs a WebAssembly program that was built for WASI, as Cargo's runner:
// run-wasi.mjs PROGRAM ARGUMENT…

import { readFile } from "node:fs/promises";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args });
const program = await readFile(args[0]);
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(program, imports);
process.exitCode = wasi.start(instance);
