// Who sits at a new game's table.

import { button, el, fill } from "../page/dom.js";
import { piece } from "../table/art.js";

const OTHERS = { human: "A friend", computer: "Computer", expert: "Expert computer" };
const FIRST = { me: "You", ...OTHERS };

/** `onPlaying` hears whether the visitor has a seat, which can only be the first. */
export function seatPicker(onPlaying) {
  const list = el("ol.seat-list");
  let seats = ["me"];
  let ruleset;

  const add = button("Add a seat", () => change([...seats, "computer"]), ".link");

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
    const options = Object.entries(index ? OTHERS : FIRST).map(([value, label]) =>
      el("option", { value, selected: value === kind }, label),
    );
    const onchange = (event) => {
      seats[index] = event.target.value;
      onPlaying(seats[0] === "me");
    };
    const onclick = () => change(seats.filter((_, other) => other !== index));
    const removable = index > 0 && seats.length > ruleset.min_players;
    return el(
      "li",
      {},
      piece(index),
      el("select", { "aria-label": `Seat ${index + 1}`, onchange }, options),
      removable && el("button.close", { type: "button", "aria-label": `Remove seat ${index + 1}`, onclick }, "×"),
    );
  }

  return {
    node: el("fieldset", {}, el("legend", {}, "Players"), list, add),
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
