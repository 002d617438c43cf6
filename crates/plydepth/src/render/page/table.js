// The table of all moves. It shows as many depths as there is room for.

const [MOVE_WIDTH, COLUMN_WIDTH] = [110, 54];

function showTable(position, tried, onTry) {
  const moves = position.moves ?? [];
  const last = moves[0]?.values.length ?? 0;
  const room = Math.floor((byId("rows").clientWidth - MOVE_WIDTH) / COLUMN_WIDTH);
  const hasSwing = room > 6;
  const count = Math.max(1, Math.min(last, room - 2 - hasSwing));
  const depths = Array.from({ length: count }, (_, place) => last - Math.round((place * (last - 1)) / Math.max(count - 1, 1)));
  const row = (move) => {
    const roles = rolesOf(move, position);
    const badges = [...roles, ...(move.book ? ["book"] : [])].map((role) => html("span", { class: `badge ${role}` }, role));
    const values = depths.map((depth) => (move.coarse.includes(depth) ? "~" : "") + pawns(move.values[depth - 1]));
    const cells = [[move.san, badges], move.lost.toFixed(1), percent(move.chance), ...values, ...(hasSwing ? [move.swing.toFixed(2)] : [])];
    const kind = [roles.length > 0 && "picked", move.uci === position.played && "game"].filter(Boolean).join(" ");
    return tableRow(cells, { class: kind, "aria-selected": move === tried && "true", click: () => onTry(move) });
  };
  const names = depths.map((depth, place) => (place ? depth : `Depth ${depth}`));
  fillTable("table", moves.length ? ["Move", "Lost", "Chance", ...names, ...(hasSwing ? ["Swing"] : [])] : [], moves.map(row));
  byId("key").hidden = !moves.length;
  const chosen = byId("table").querySelector("[aria-selected]");
  const [box, own] = [byId("rows"), chosen].map((part) => part?.getBoundingClientRect());
  if (!chosen) byId("rows").scrollTop = 0;
  else if (own.top < box.top + 2 * own.height || own.bottom > box.bottom - own.height) {
    byId("rows").scrollTop += own.top - (box.top + box.height / 2);
  }
}
