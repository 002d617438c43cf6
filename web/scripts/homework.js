// Runs a page of exercises, which prints as a sheet.

import { drawDiagrams } from "plydepth/board.js";
import { blocks, byId, fill, html } from "plydepth/dom.js";
import { startDrill } from "plydepth/drill.js";
import { listenForMoves } from "plydepth/input.js";
import { loadProgress, saveProgress } from "plydepth/progress.js";

/** @import { Progress } from "plydepth/progress.js" */
/** @import { ExerciseView } from "plydepth/views.js" */

const [exercises] = /** @type {ExerciseView[][]} */ (blocks("exercises"));

/**
 * @param {Progress} progress
 * @param {(exercise: number) => void} goTo
 */
function onChange(progress, goTo) {
  saveProgress(exercises, progress);
  fill(byId("list"), progress.solved.map((isSolved, place) => {
    const sign = isSolved ? " ✓" : progress.missed[place] && " ✗";
    return html("button", { class: "step", "aria-current": place === progress.current && "step", click: () => goTo(place) }, place + 1, sign);
  }));
}

drawDiagrams();
listenForMoves();
byId("print").addEventListener("click", () => print());
if (exercises.length && !byId("homework").classList.contains("printed")) {
  startDrill(exercises, { progress: loadProgress(exercises), onChange });
}
