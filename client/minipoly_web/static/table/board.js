// The board: any squares on any grid, with the dice and the square in play in the middle.

import { dollars, el, fill, pause, redraw } from "../page/dom.js";
import { buildings, die, emblem, seatColours, shape } from "./art.js";
import { deedAt, tenure, visitors } from "./deeds.js";
import { Geometry } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { playerAt } from "./players.js";

const THROW_MS = 280;
const LONGEST_CAPTION = 24; // A longer text does not fit on a square, and is left to the closer look.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #squares;
  #cells;
  #pieces;
  #dice = el("div.dice");
  #spot = el("div.spot");
  #facts = el("p.facts");

  constructor(board, title, inspect) {
    const geometry = new Geometry(board);
    this.#squares = board.squares;
    this.#cells = board.squares.map((square) => cell(square, geometry, inspect));
    this.#cells[0].tabIndex = 0;
    this.#pieces = new Pieces(board.squares, geometry);
    const middle = el("div.middle", {}, el("p.title", {}, title), this.#dice, this.#spot, this.#facts);
    const grid = el("div.ring", { onkeydown: (event) => this.#roam(event) }, this.#cells, middle, this.#pieces.node);
    this.node = el("section.board", { "aria-label": "Board", style: geometry.style }, grid);
  }

  draw(state) {
    const current = this.#squares[playerAt(state, state.turn)?.position];
    for (const square of this.#squares) {
      const node = this.#cells[square.position];
      const deed = deedAt(state, square.position);
      const spoken = description(square, state);
      redraw(node, [deed, spoken], () => [face(square, deed), el("span.unseen", {}, spoken)]);
      node.classList.toggle("current", square === current);
      node.classList.toggle("mortgaged", Boolean(deed?.mortgaged));
    }
    this.#pieces.draw(state);
    const held = current && tenure(current, state);
    redraw(this.#spot, [current?.position, held], () => current && spotCard(current, held));
    const facts = Object.entries(state.panel).map(([name, value]) => `${name} ${value}`);
    if (state.round) facts.unshift(`Round ${state.round}`);
    redraw(this.#facts, facts, () => facts.map((fact) => el("span", {}, fact)));
  }

  /** Shows the last throw among these events, if there is one. */
  showDice(events) {
    const roll = events.findLast(({ kind }) => kind === "roll");
    if (roll) fill(this.#dice, el("span", { role: "img", "aria-label": roll.text }, roll.dice.map(die)));
  }

  clearDice() {
    fill(this.#dice);
  }

  /** Acts out an update's throws and moves, unless `isBehind()` says that there is no time. */
  async perform(events, isBehind) {
    for (const event of events) {
      if (event.kind === "roll") this.showDice([event]);
      if (isBehind()) continue;
      if (event.kind === "roll") await pause(THROW_MS);
      if (event.kind === "move") await this.#pieces.walk(event, isBehind);
    }
  }

  // The whole board is one stop for Tab, and the arrows go round it.
  #roam(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const from = this.#squares[this.#cells.indexOf(event.target)];
    const to = this.#squares.find(({ row, column }) => row === from.row + down && column === from.column + right);
    if (!to) return;
    for (const node of this.#cells) node.tabIndex = -1;
    this.#cells[to.position].tabIndex = 0;
    this.#cells[to.position].focus();
  }
}

function cell(square, geometry, inspect) {
  return el("button.square", {
    type: "button",
    tabindex: -1,
    "data-kind": square.kind,
    "data-side": geometry.side(square),
    style: {
      "grid-area": `${square.row + 1} / ${square.column + 1}`,
      "--colour": square.colour,
      "--letters": longestWord(square.name),
    },
    onclick: () => inspect(square),
  });
}

function face(square, deed) {
  return el(
    "span.face",
    { "aria-hidden": "true" },
    square.colour && el("span.band", {}, deed && buildings(deed.level)),
    el("span.label", {}, emblem(square.kind), el("span.name", {}, square.name)),
    deed ? ownerTag(deed) : el("span.terms", {}, listing(square)),
  );
}

function ownerTag({ owner, mortgaged, rent }) {
  const text = mortgaged ? "—" : rent;
  const style = { "--letters": longestWord(text) };
  return el("span.terms.owned", { ...seatColours(owner), style }, shape(owner), el("b", {}, text));
}

/** In letters. The style sheet sizes a text by it. */
function longestWord(text) {
  return Math.max(...text.split(/\s/).map((word) => word.length));
}

function listing({ price, rent, text }) {
  if (price === null) return text.length <= LONGEST_CAPTION && el("span.aside", {}, text);
  return [el("b", {}, dollars(price)), rent && el("span.aside", {}, `rent ${rent}`)];
}

function description(square, state) {
  const names = visitors(square, state).map(({ name }) => name);
  const parts = [square.name, tenure(square, state) || square.text, names.length && `Here: ${names.join(", ")}`];
  return parts.filter(Boolean).join(". ");
}

function spotCard(square, held) {
  return el(
    "div",
    { style: { "--colour": square.colour } },
    el("b", {}, square.name),
    held && el("span", {}, held),
    el("small", {}, square.text),
  );
}
