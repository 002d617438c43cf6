// Trying a move on #board by click or drag, or by typing it in #typed.

const trying = { scene: null, options: [], typedOptions: [], onTry: null, from: null, drag: null };

// Draws a scene. Its `options` may then be tried, and `onTry` hears of one.
function showBoard(scene, options = [], onTry = null) {
  Object.assign(trying, { scene, options, typedOptions: options, onTry, from: null, drag: null });
  byId("typed").disabled = !options.length;
  fill(byId("prompt"));
  redrawBoard();
}

// Castling can be entered by the king's square, or by the rook's.
function targetsOf({ uci, san }) {
  if (!san.startsWith("O-O")) return [uci.slice(2, 4)];
  const isLong = san.startsWith("O-O-O");
  return [uci.slice(2, 4), (isLong ? "c" : "g") + uci[1], (isLong ? "a" : "h") + uci[1]];
}

const optionsFrom = (square) => trying.options.filter(({ uci }) => uci.slice(0, 2) === square);

function redrawBoard() {
  const movable = new Set(trying.options.map(({ uci }) => uci.slice(0, 2)));
  const targets = optionsFrom(trying.from).map(({ uci }) => uci.slice(2, 4));
  drawBoard(byId("board"), { ...trying.scene, movable, chosen: trying.from, targets });
}

function offer(options) {
  if (options.length === 1) return trying.onTry(options[0]);
  const choice = (option) => html("button", { class: "action", click: () => trying.onTry(option) }, option.san);
  fill(byId("prompt"), options.length ? ["Which move? ", options.map(choice)] : "That is no legal move here.");
}

function tryTo(square) {
  const fitting = optionsFrom(trying.from).filter((option) => targetsOf(option).includes(square));
  const plain = fitting.filter(({ uci }) => uci.slice(2, 4) === square);
  if (fitting.length) offer(plain.length ? plain : fitting);
  return fitting.length > 0;
}

function pointOf({ clientX, clientY }) {
  const box = byId("board").getBoundingClientRect();
  const [x, y] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  const [file, fromTop] = [x, y].map((share) => Math.floor(8 * (trying.scene.isFlipped ? 1 - share : share)));
  return { x: 8 * SQUARE * x, y: 8 * SQUARE * y, square: `${"abcdefgh"[file]}${8 - fromTop}` };
}

byId("board").addEventListener("pointerdown", (event) => {
  const { square } = pointOf(event);
  if (event.button !== 0 || tryTo(square)) return;
  trying.from = optionsFrom(square).length ? square : null;
  redrawBoard();
  trying.drag = byId("board").querySelector(`[data-square="${trying.from}"]`);
  if (!trying.drag) return;
  byId("board").append(trying.drag);
  byId("board").setPointerCapture(event.pointerId);
});
byId("board").addEventListener("pointermove", (event) => {
  if (!trying.drag) return;
  const { x, y } = pointOf(event);
  trying.drag.setAttribute("transform", `translate(${x - SQUARE / 2} ${y - SQUARE / 2})`);
});
for (const name of ["pointerup", "pointercancel"]) {
  byId("board").addEventListener(name, (event) => {
    if (!trying.drag) return;
    const { square } = pointOf(event);
    trying.drag = null;
    redrawBoard();
    if (name === "pointerup" && square !== trying.from) tryTo(square);
  });
}
// A finger on a piece drags it, and elsewhere scrolls the page.
byId("board").addEventListener("touchstart", (event) => trying.from && event.preventDefault(), { passive: false });

byId("typed").addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.blur();
  if (event.key !== "Enter" || !event.target.value.trim()) return;
  // Or the same key would press the button that gets the focus next.
  event.preventDefault();
  const options = typedOptions(event.target.value, trying.typedOptions);
  if (options.length) event.target.value = "";
  offer(options);
});
