// The two decks, and the form for one card.

import { button, el } from "../page/dom.js";
import { msg } from "../page/i18n.js";
import { amount, choice, reshape, text } from "./inputs.js";
import { LABELS } from "./labels.js";
import { squareChoices } from "./square.js";

const DECKS = ["chance", "chest"];

// By effect: its name, and the keys that it has, with what a new one starts from.
const EFFECTS = {
  collect: [msg("Collect from the bank"), { amount: 50 }],
  pay: [msg("Pay the bank"), { amount: 50 }],
  collect_from_each_player: [msg("Collect from each player"), { amount: 10 }],
  pay_each_player: [msg("Pay each player"), { amount: 10 }],
  repairs: [msg("Pay for repairs"), { per_house: 25, per_hotel: 100 }],
  advance_to: [msg("Advance to a square"), { square: null }],
  advance_to_next: [
    msg("Advance to the next of a kind"),
    { kind: "railroad", rent_multiplier: null, fresh_roll_multiplier: null },
  ],
  move_by: [msg("Move some squares"), { steps: -3 }],
  go_to_jail: [msg("Go to Jail"), {}],
  jail_free: [msg("Get out of jail"), {}],
};

/** `open` is the card that is being edited, if any. `show(card)` draws all this again, with that one open. */
export function cardList(file, open, show) {
  return DECKS.map((deck) => {
    const cards = file[deck];
    const add = () => show(cards[cards.push({ effect: "collect", amount: 50 }) - 1]);
    const entry = (card, index) => {
      const remove = () => (cards.splice(index, 1), show(null));
      const label = card.text ? String(card.text) : (EFFECTS[card.effect]?.[0] ?? "?");
      const head = el(
        "button.link",
        { type: "button", "aria-expanded": String(card === open), onclick: () => show(card === open ? null : card) },
        label,
      );
      return el(
        "li",
        head,
        card === open && [cardForm(file, card, show), button(msg("Remove this card"), remove, ".danger")],
      );
    };
    return [el("h2", LABELS[deck]), el("ol.cards", cards.map(entry)), button(msg("Add a card"), add)];
  });
}

function cardForm(file, card, show) {
  const effects = Object.entries(EFFECTS).map(([effect, [name]]) => [effect, name]);
  const become = (effect) => {
    reshape(Object.assign(card, { effect }), ["text", "effect"], EFFECTS[effect][1]);
    if (effect === "advance_to" && !card.square) leadTo(file, card, 0);
    show(card);
  };
  return el(
    "div.inputs.open",
    text(card, "text"),
    choice(LABELS.effect, effects, card.effect, become),
    figures(file, card),
  );
}

function figures(file, card) {
  switch (card.effect) {
    case "advance_to": {
      const position = file.squares.findIndex(({ id }) => id === card.square);
      return choice(LABELS.square, squareChoices(file), position, (picked) => leadTo(file, card, picked));
    }
    case "advance_to_next": {
      const kinds = Object.entries({ railroad: msg("Railroad"), utility: msg("Utility") });
      return [
        choice(LABELS.kind, kinds, card.kind, (kind) => (card.kind = kind)),
        amount(card, "rent_multiplier"),
        amount(card, "fresh_roll_multiplier"),
      ];
    }
    case "move_by":
      return amount(card, "steps", msg("Negative goes back"));
    case "repairs":
      return [amount(card, "per_house"), amount(card, "per_hotel")];
    default:
      return "amount" in (EFFECTS[card.effect]?.[1] ?? {}) && amount(card, "amount");
  }
}

/** A card names its square by an id, which the user need never see. */
function leadTo({ squares }, card, position) {
  const isFree = (id) => !squares.some((square) => square.id === id);
  squares[position].id ??= squares.map((_, index) => `stop-${index}`).find(isFree);
  card.square = squares[position].id;
}
