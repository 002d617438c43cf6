// Keeps a pupil's place and score in a set of exercises.

/** @import { ExerciseView } from "plydepth/views.js" */

/**
 * @typedef {object} Progress
 * @property {number} current The exercise that is shown.
 * @property {boolean[]} missed Whether each has had a wrong try, or was given up.
 * @property {boolean[]} solved Whether each has been solved, at any try.
 */

/**
 * @param {ExerciseView[]} exercises
 * @returns {Progress}
 */
export const freshProgress = (exercises) => ({ current: 0, missed: exercises.map(() => false), solved: exercises.map(() => false) });

/**
 * Pages that are opened as files may share their storage, so the positions tell them apart.
 * @param {ExerciseView[]} exercises
 */
const keyOf = (exercises) => `plydepth homework 1: ${exercises.map(({ steps }) => steps[0].fen).join()}`;

/**
 * @param {ExerciseView[]} exercises
 * @returns {Progress}
 */
export function loadProgress(exercises) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(exercises)) ?? "null") ?? freshProgress(exercises);
  } catch {
    // A browser may forbid storage. The exercises then work, and only a reload forgets them.
    return freshProgress(exercises);
  }
}

/**
 * @param {ExerciseView[]} exercises
 * @param {Progress} progress
 */
export function saveProgress(exercises, progress) {
  try {
    localStorage.setItem(keyOf(exercises), JSON.stringify(progress));
  } catch {
    // The same holds if the storage is forbidden or full.
  }
}
