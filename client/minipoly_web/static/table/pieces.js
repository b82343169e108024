// The players' pieces, on a layer above the squares.

import { el, sleep, setStyle } from "../page/dom.js";
import { piece } from "./art.js";

const STEP_MS = 120;
const LONGEST_WALK_MS = 700;

/** Returns the layer's `node`, `draw(state)`, and `walk`, which steps a piece through a `move` event. */
export function pieceLayer(squares, geometry) {
  const node = el("div.pieces", { "aria-hidden": "true" });
  const pieces = new Map();
  let positions = new Map();

  function draw(state) {
    const stillIn = state.players.filter(({ out }) => !out);
    positions = new Map(stillIn.map(({ seat, position }) => [seat, position]));
    for (const [seat, each] of pieces) each.hidden = !positions.has(seat);
    for (const { seat, jailed } of stillIn) {
      if (!pieces.has(seat)) pieces.set(seat, node.appendChild(piece(seat)));
      pieces.get(seat).classList.toggle("on-turn", seat === state.turn);
      pieces.get(seat).classList.toggle("jailed", jailed);
    }
    arrange();
  }

  async function walk({ seat, to, steps }, shouldSkip) {
    const length = Math.min(Math.max(1, Math.abs(steps)), squares.length);
    const stepTime = steps ? Math.min(STEP_MS, LONGEST_WALK_MS / length) : 3 * STEP_MS;
    setStyle(node, { "--step": `${stepTime}ms` });
    for (let left = length - 1; left >= 0 && positions.has(seat) && !shouldSkip(); left--) {
      positions.set(seat, (to - Math.sign(steps) * left + squares.length) % squares.length);
      arrange();
      await sleep(stepTime);
    }
  }

  function arrange() {
    for (const [seat, position] of positions) {
      const crowd = [...positions.keys()].filter((other) => positions.get(other) === position);
      setStyle(pieces.get(seat), geometry.pieceStyle(squares[position], crowd.indexOf(seat), crowd.length));
    }
  }

  return { node, draw, walk };
}
