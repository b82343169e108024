// Who sits at a new game's table.

import { button, crossButton, el, fill } from "../page/dom.js";
import { select } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { piece } from "../table/art.js";

const OTHERS = { human: msg("A friend"), computer: msg("Computer"), expert: msg("Expert computer") };
const FIRST = { me: msg("You"), ...OTHERS };

/** `seats` is an earlier picker's `players()`. `onPlaying` is told whether the user has a seat, which is the first. */
export function seatPicker(seats = ["me"], onPlaying) {
  const list = el("ol.seat-list");
  let ruleset;
  const inUse = () => seats.slice(0, ruleset.max_players); // The rest are kept for a game that has room for them.
  onPlaying(seats[0] === "me");

  const add = button(msg("Add a seat"), () => change([...seats, "computer"]), ".link");

  function change(changed) {
    seats = changed;
    draw();
    list.lastChild.querySelector("select").focus();
  }

  function draw() {
    fill(list, inUse().map(row));
    add.hidden = seats.length >= ruleset.max_players;
  }

  function row(kind, index) {
    const onchange = (event) => {
      seats[index] = event.target.value;
      onPlaying(seats[0] === "me");
    };
    const number = index + 1;
    const attributes = { name: "seats", "aria-label": tr("Seat {number}", { number }), onchange };
    const picker = select(attributes, Object.entries(index ? OTHERS : FIRST), kind);
    const remove = crossButton(tr("Remove seat {number}", { number }), () => change(seats.toSpliced(index, 1)));
    const removable = index > 0 && inUse().length > ruleset.min_players;
    return el("li", piece(index), picker, removable && remove);
  }

  return {
    node: el("fieldset", el("legend", msg("Players")), list, add),
    players: inUse,
    kinds: () => inUse().map((kind) => (kind === "me" ? "human" : kind)),
    includesMe: () => seats[0] === "me",
    fit(picked) {
      ruleset = picked;
      while (seats.length < ruleset.min_players) seats.push("human");
      draw();
    },
  };
}
