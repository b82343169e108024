// Asking the host of a running game for a seat: one's own, from a new device, or a computer's.

import { askForSeat } from "../net/seats.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { button, el, fill, sleep } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { form, labelled, labelledBox } from "../page/forms.js";
import { msg, seatName } from "../page/i18n.js";
import { reopen } from "../page/navigation.js";
import { preferences, savedRequest } from "../page/saved.js";
import { isPerson } from "../table/players.js";
import { nameInput } from "./seating.js";

const POLL_MS = 1500;

/** A button to ask with, which gives way to the request while one stands. A request outlives a reload. */
export function askForSeatLink(session) {
  const node = el("div.asking");
  const offer = (problem) =>
    fill(
      node,
      problem && el("p.problem", { role: "alert" }, problem),
      button(msg("Ask for a seat"), () => openForm(session, wait), ".primary"),
    );

  async function wait(request) {
    const code = el("b.check-code", request.check);
    fill(node, el("p", { role: "status" }, msg("The host has been asked, and sees this code:"), " ", code));
    try {
      do await sleep(POLL_MS);
      while (!session.signal.aborted && (await askForSeat(session.game, request)));
      if (!session.signal.aborted) reopen();
    } catch (error) {
      offer(explain(error));
    }
  }

  const standing = savedRequest(session.game.code);
  if (standing) wait(standing);
  else offer();
  return node;
}

function openForm({ game, state }, onAsked) {
  const name = nameInput();
  const players = state.players.filter(({ seat, out }) => !out && seat !== state.host);
  const choice = (player) => {
    const onchange = () => (name.value = isPerson(player) ? player.name : preferences().name);
    const input = el("input", { type: "radio", name: "seat", value: player.seat, required: true, onchange });
    const params = { player: seatName(player) };
    return labelledBox(input, isPerson(player) ? msg("I am {player}", params) : msg("Take over from {player}", params));
  };
  const ask = async () => {
    const seat = Number(node.querySelector(":checked").value);
    const request = await askForSeat(game, { seat, name: name.value.trim() });
    closeDialog();
    if (request) onAsked(request);
  };
  const seats = el("fieldset", el("legend", msg("Which seat?")), players.map(choice));
  const unrated = msg(
    "A seat that the host hands over is not rated. A member keeps theirs rated by opening the club's link.",
  );
  const fields = [game.club_id && el("p.muted", unrated), seats, labelled(msg("Your name"), name)];
  const node = form(ask, ...fields, el("button.primary.wide", msg("Ask the host")));
  openDialog(msg("Ask for a seat"), players.length ? node : el("p", msg("There is no seat to ask for.")));
}
