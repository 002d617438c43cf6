// A page of exercises, which prints as a sheet.

const [exercises] = blocks("exercises");
for (const step of exercises.flatMap((exercise) => exercise.steps)) step.options = withLines(step.options);
drawDiagrams();
byId("print").addEventListener("click", () => print());
if (exercises.length && !byId("homework").classList.contains("printed")) startDrill(exercises);
