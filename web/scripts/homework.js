// Runs a page of exercises, which prints as a sheet.

import { drawDiagrams } from "plydepth/board.js";
import { blocks, byId } from "plydepth/dom.js";
import { startDrill } from "plydepth/drill.js";
import { listenForMoves } from "plydepth/input.js";

/** @import { ExerciseView } from "plydepth/views.js" */

const [exercises] = /** @type {ExerciseView[][]} */ (blocks("exercises"));

drawDiagrams();
listenForMoves();
byId("print").addEventListener("click", () => print());
if (exercises.length && !byId("homework").classList.contains("printed")) startDrill(exercises);
