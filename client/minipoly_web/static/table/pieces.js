// The players' pieces, on a layer above the squares.

import { el, pause, setStyle } from "../page/dom.js";
import { piece } from "./art.js";

const STEP_MS = 120;
const LONGEST_WALK_MS = 700;

export class Pieces {
  node = el("div.pieces", { "aria-hidden": "true" });
  #squares;
  #geometry;
  #nodes = new Map();
  #positions = new Map();

  constructor(squares, geometry) {
    this.#squares = squares;
    this.#geometry = geometry;
  }

  draw(state) {
    const standing = state.players.filter(({ out }) => !out);
    this.#positions = new Map(standing.map(({ seat, position }) => [seat, position]));
    for (const [seat, node] of this.#nodes) node.hidden = !this.#positions.has(seat);
    for (const { seat, jailed } of standing) {
      if (!this.#nodes.has(seat)) this.#nodes.set(seat, this.node.appendChild(piece(seat)));
      this.#nodes.get(seat).classList.toggle("on-turn", seat === state.turn);
      this.#nodes.get(seat).classList.toggle("jailed", jailed);
    }
    this.#arrange();
  }

  /** Steps a piece through a `move` event, and gives up early once `isBehind()`. */
  async walk({ seat, to, steps }, isBehind) {
    const count = this.#squares.length;
    const length = Math.min(Math.max(1, Math.abs(steps)), count);
    const stepTime = steps ? Math.min(STEP_MS, LONGEST_WALK_MS / length) : 3 * STEP_MS;
    setStyle(this.node, { "--step": `${stepTime}ms` });
    for (let left = length - 1; left >= 0 && this.#positions.has(seat) && !isBehind(); left--) {
      this.#positions.set(seat, (to - Math.sign(steps) * left + count) % count);
      this.#arrange();
      await pause(stepTime);
    }
  }

  #arrange() {
    for (const [seat, position] of this.#positions) {
      const square = this.#squares[position];
      const crowd = [...this.#positions.keys()].filter((other) => this.#positions.get(other) === position);
      const place = crowd.indexOf(seat);
      const abreast = this.#geometry.abreast(square, crowd.length);
      const { left, top, width, height } = this.#geometry.box(square);
      setStyle(this.#nodes.get(seat), {
        "--x": `${left + width / 2}%`,
        "--y": `${top + height / 2}%`,
        // From the middle of the crowd, in pieces.
        "--right": (place % abreast) - (abreast - 1) / 2,
        "--below": Math.floor(place / abreast) - (Math.ceil(crowd.length / abreast) - 1) / 2,
        "--scale": crowd.length > 4 ? 0.82 : 1,
      });
    }
  }
}
