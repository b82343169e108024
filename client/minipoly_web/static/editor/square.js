// The form for one square.

import { button, el } from "../page/dom.js";
import { msg, plural, tr } from "../page/i18n.js";
import { amount, amounts, choice, reshape, text } from "./inputs.js";
import { LABELS } from "./labels.js";

const COMMON_KEYS = ["name", "short", "id", "kind"];
const MOST_TIERS = 4;

// By kind: its name, and the keys that it has, with what a new one starts from.
const KINDS = {
  street: [msg("Street"), { group: null, price: 100, house_cost: 50, rents: [6, 30, 90, 270, 400, 550] }],
  railroad: [msg("Railroad"), { price: 200, rents: [25, 50, 100, 200] }],
  utility: [msg("Utility"), { price: 150, multipliers: [4, 10] }],
  tax: [msg("Tax"), { amount: 100, percent: null }],
  bonus: [msg("Bonus"), { amount: 100 }],
  chance: [msg("Chance"), {}],
  chest: [msg("Chest"), {}],
  free_parking: [msg("Free Parking"), {}],
  go_to_jail: [msg("Go to Jail"), {}],
  jail: [msg("Jail"), { fine: null }],
  go: [msg("Go"), {}],
};

export const squareChoices = ({ squares }) =>
  squares.map(({ name = "" }, position) => [position, `${position} ${name}`]);

/** `show(position)` draws this form again, for that square. */
export function squareForm(file, position, show) {
  const square = file.squares[position];
  const kinds = Object.entries(KINDS).map(([kind, [name]]) => [kind, name]);
  const become = (kind) => {
    delete square.rents; // They mean something else on each kind.
    reshape(Object.assign(square, { kind }), COMMON_KEYS, KINDS[kind][1]);
    if (kind === "street") square.group ??= Object.keys(file.groups)[0];
    show(position);
  };
  const add = () => {
    file.squares.splice(position + 1, 0, { name: tr("New square"), kind: "free_parking" });
    show(position + 1);
  };
  const remove = () => {
    const leadsHere = (card) => card.effect === "advance_to" && card.square === square.id;
    const hasCards = [...file.chance, ...file.chest].some(leadsHere);
    if (hasCards && !confirm(msg("The cards that lead to this square will be removed with it."))) return;
    for (const deck of ["chance", "chest"]) file[deck] = file[deck].filter((card) => !leadsHere(card));
    file.squares.splice(position, 1);
    show(position - 1);
  };
  return [
    el(
      "div.inputs",
      text(square, "name"),
      text(square, "short"),
      choice(LABELS.kind, kinds, square.kind, become),
      figures(square, file),
      choice(msg("Go to another square"), squareChoices(file), position, show),
    ),
    el(
      "div.row",
      button(msg("Add a square after this"), add),
      position > 0 && button(msg("Remove this square"), remove, ".danger"),
    ),
  ];
}

function figures(square, file) {
  const price = amount(square, "price");
  const tiers = (key, label) =>
    amounts(
      square,
      key,
      Array.from({ length: Math.max(MOST_TIERS, square[key]?.length ?? 0) }, (_, index) => label(index + 1)),
    );
  switch (square.kind) {
    case "street": {
      const groups = Object.keys(file.groups).map((name) => [name, name]);
      const houses = [1, 2, 3, 4].map((count) =>
        plural("Rent with {count} house", "Rent with {count} houses", { count }),
      );
      return [
        choice(LABELS.group, groups, square.group, (group) => (square.group = group)),
        price,
        amount(square, "house_cost"),
        amounts(square, "rents", [msg("Rent"), ...houses, msg("Rent with a hotel")]),
      ];
    }
    case "railroad":
      return [price, tiers("rents", (owned) => msg("Rent with {owned} owned", { owned }))];
    case "utility":
      return [price, tiers("multipliers", (owned) => msg("Times the roll, with {owned} owned", { owned }))];
    case "tax":
      return [amount(square, "amount"), amount(square, "percent", msg("With both, the player pays the lesser"))];
    case "bonus":
      return amount(square, "amount");
    case "jail":
      return amount(square, "fine");
    default:
      return null;
  }
}
