// Reviews a game with the core's example review_wasm: review-in-wasm.mjs MODULE GAME DEPTH

import { readFile } from "node:fs/promises";

const [module, file, depth] = process.argv.slice(2);
// The module is given no imports, so it cannot load if it needs a file, a clock or a thread from its host.
const { instance } = await WebAssembly.instantiate(await readFile(module), {});
const { memory, reserve, address, review_game: reviewGame } = instance.exports;
const buffer = (length) => new Uint8Array(memory.buffer, address(), length);

const game = await readFile(file);
reserve(game.length);
buffer(game.length).set(game);
process.stdout.write(buffer(reviewGame(Number(depth))));
