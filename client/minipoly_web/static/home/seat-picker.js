// Who sits at a new game's table.

import { button, crossButton, el, fill } from "../page/dom.js";
import { select } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { piece } from "../table/art.js";

const OTHERS = { human: msg("A friend"), computer: msg("Computer"), expert: msg("Expert computer") };
const FIRST = { me: msg("You"), ...OTHERS };

/** `onPlaying` is told whether the user has a seat, which can only be the first. */
export function seatPicker(onPlaying) {
  const list = el("ol.seat-list");
  let seats = ["me"];
  let ruleset;

  const add = button(msg("Add a seat"), () => change([...seats, "computer"]), ".link");

  function change(changed) {
    seats = changed;
    draw();
    list.lastChild.querySelector("select").focus();
  }

  function draw() {
    fill(list, seats.map(row));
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
    const removable = index > 0 && seats.length > ruleset.min_players;
    return el("li", piece(index), picker, removable && remove);
  }

  return {
    node: el("fieldset", el("legend", msg("Players")), list, add),
    kinds: () => seats.map((kind) => (kind === "me" ? "human" : kind)),
    includesMe: () => seats[0] === "me",
    /** Keeps as many of the seats as a ruleset allows. */
    fit(picked) {
      ruleset = picked;
      seats = seats.slice(0, ruleset.max_players);
      while (seats.length < ruleset.min_players) seats.push("human");
      draw();
    },
  };
}
