// The board: any squares on any grid, with the dice and the square in play in the middle.

import { el, fill, redraw, sleep } from "../page/dom.js";
import {
  Message,
  brief,
  briefest,
  joined,
  money,
  msg,
  onTheBoard,
  seatName,
  squareName,
  textOf,
  tr,
  useBoard,
} from "../page/i18n.js";
import { buildings, die, emblem, piece, seatColours, shape } from "./art.js";
import { ownership, playersOn } from "./deeds.js";
import { Geometry } from "./geometry.js";
import { deedAt } from "./groups.js";
import { pieceLayer } from "./pieces.js";
import { playerAt } from "./players.js";

const THROW_MS = 280;
const NEAR_ROUNDS = 200; // A limit further off only keeps a game from going on for ever.
const LONGEST_CAPTION = 24; // A longer text does not fit on a square, and is shown only in its dialog.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Returns the board's `node`, and functions that draw a state, show the last throw and card, and animate an update. */
export function boardView(board, title, onPick) {
  useBoard(board);
  const geometry = new Geometry(board);
  const cells = board.squares.map((square) => cell(square, geometry, onPick));
  const pieces = pieceLayer(board.squares, geometry);
  const [dice, drawn, card, facts] = [el("div.dice"), el("p.last-card"), el("div.current-square"), el("p.facts")];
  const middle = el("div.middle", titleLine(board, title), dice, drawn, card, facts);
  const ring = el(
    "div.ring",
    { onkeydown: (event) => moveFocus(event, board.squares, cells) },
    cells,
    middle,
    pieces.node,
  );

  // The square in play is marked, unless another is `picked`.
  function draw(state, { picked, roundLimit }) {
    const onSale = state.menu?.kind === "auction" ? state.menu.facts.position : null;
    const current = board.squares[picked ?? onSale ?? playerAt(state, state.turn)?.position];
    ring.classList.toggle("at-auction", onSale !== null);
    for (const square of board.squares) drawCell(cells[square.position], square, state, square === current);
    pieces.draw(state);
    const owned = current && ownership(current, state);
    redraw(card, [current?.position, owned], () => current && currentCard(current, owned));
    redraw(facts, [state.round, state.panel], () => factsOf(state, roundLimit).map((fact) => el("span", fact)));
  }

  const show = (event) => showEvent(event, dice, drawn);

  function showLatest(events) {
    fill(dice);
    fill(drawn);
    events.forEach(show);
  }

  async function animate(events, shouldSkip) {
    for (const event of events) {
      show(event);
      if (shouldSkip()) continue;
      if (event.kind === "roll") await sleep(THROW_MS);
      if (event.kind === "move") await pieces.walk(event, shouldSkip);
    }
  }

  const node = el("section.board", { "aria-label": tr("Board"), style: geometry.style }, ring);
  return { node, draw, showLatest, animate };
}

// A card stays until the next is drawn, and fades once the dice are thrown again.
function showEvent(event, dice, drawn) {
  const text = textOf(event, "text");
  if (event.kind === "roll") fill(dice, el("span", { role: "img", "aria-label": text }, event.dice.map(die)));
  if (event.kind === "card") fill(drawn, Number.isInteger(event.seat) && piece(event.seat), el("span", text));
  if (["roll", "card"].includes(event.kind)) drawn.classList.toggle("earlier", event.kind === "roll");
}

function titleLine({ title }, usual) {
  return el(title?.length > LONGEST_CAPTION ? "p.title.long" : "p.title", title ? el("bdi", title) : usual);
}

// The whole board is one stop for Tab, and the arrows go round it.
function moveFocus(event, squares, cells) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const from = squares[cells.indexOf(event.target)];
  const to = squares.find(({ row, column }) => row === from.row + down && column === from.column + right);
  if (!to) return;
  cells.forEach((node, position) => (node.tabIndex = position === to.position ? 0 : -1));
  cells[to.position].focus();
}

function factsOf({ round, panel, panel_i18n: twins }, limit) {
  const fact = ([title, value]) =>
    msg("{title}: {value}", { title: new Message(null, title), value: new Message(twins?.[title], value) });
  const isNear = limit && limit - round < NEAR_ROUNDS;
  const reached = isNear ? msg("Round {round} of {limit}", { round, limit }) : msg("Round {round}", { round });
  return [...(round ? [reached] : []), ...Object.entries(panel).map(fact)];
}

function cell(square, geometry, onPick) {
  return el("button.square", {
    type: "button",
    tabindex: square.position ? -1 : 0,
    "data-kind": square.kind,
    "data-side": geometry.side(square),
    style: {
      "grid-area": `${square.row + 1} / ${square.column + 1}`,
      "--colour": square.colour,
      "--letters": longestWord(tileName(square)),
    },
    onclick: () => onPick(square),
  });
}

const tileName = ({ short, name }) => short ?? onTheBoard(name);

function drawCell(node, square, state, isCurrent) {
  const deed = deedAt(state, square.position);
  const spoken = description(square, state);
  node.classList.toggle("current", isCurrent);
  node.classList.toggle("mortgaged", Boolean(deed?.mortgaged));
  redraw(node, [deed, spoken], () => {
    const band = square.colour && el("span.band", deed && buildings(deed.level));
    const label = el("span.label", emblem(square.kind), el("span.name", el("bdi", tileName(square))));
    const tag = deed ? ownerTag(deed) : el("span.tag", priceOrCaption(square));
    return [el("span.face", { "aria-hidden": "true" }, band, label, tag), el("span.visually-hidden", spoken)];
  });
}

function ownerTag(deed) {
  const text = deed.mortgaged ? "—" : briefest(textOf(deed, "rent"));
  const style = { "--letters": longestWord(text) };
  return el("span.tag.owned", { ...seatColours(deed.owner), style }, shape(deed.owner), el("b", text));
}

/** In letters. The style sheet sizes a text by it. */
function longestWord(text) {
  return Math.max(...text.split(/\s/).map((word) => word.length));
}

function priceOrCaption(square) {
  const [text, rent] = [brief(textOf(square, "text")), brief(textOf(square, "rent"))];
  if (square.price === null) return text.length <= LONGEST_CAPTION && el("span.aside", text);
  const price = briefest(money(square.price));
  const style = { "--letters": price.length };
  return [el("b.price", { style }, price), square.rent && el("span.aside", msg("rent {rent}", { rent }))];
}

/** A square as a screen reader should say it. */
function description(square, state) {
  const [name, about] = [squareName(square), ownership(square, state) ?? textOf(square, "text")];
  const here = playersOn(square, state).map(seatName);
  if (!here.length) return msg("{square}. {about}", { square: name, about });
  return msg("{square}. {about}. Here: {players}", { square: name, about, players: joined(here) });
}

function currentCard(square, owned) {
  const lines = [el("b", squareName(square)), owned && el("span", owned), el("small", textOf(square, "text"))];
  return el("div", { style: { "--colour": square.colour } }, lines);
}
