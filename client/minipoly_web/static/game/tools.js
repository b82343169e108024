// The buttons above a game: the rules, the sound, and the things that are done rarely.

import { chime } from "../page/chime.js";
import { closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { button, el } from "../page/dom.js";
import { once } from "../page/notices.js";
import { replayAddress } from "../page/places.js";
import { prefer, preferences } from "../page/saved.js";
import { playerAt } from "../table/players.js";
import { openRules } from "../table/rules.js";
import { onShortcut } from "./keys.js";
import { askSeatKey, invitation, showSeatKey } from "./seating.js";

export function gameTools(session) {
  const rules = () => openRules(session.ruleset, session.game.settings);
  onShortcut(session.signal, (event) => event.key === "?" && rules());
  return [button("Rules", rules), session.seat !== null && soundSwitch(), button("More", () => openMore(session))];
}

function soundSwitch() {
  const label = () => (preferences().sound ? "Sound on" : "Sound off");
  const node = button(label(), () => {
    prefer({ sound: !preferences().sound });
    node.textContent = label();
    chime();
  });
  return node;
}

function openMore(session) {
  const { game, seat, state } = session;
  const me = playerAt(state, seat);
  const playing = me && state.status === "playing" && !me.out;
  const send = (action) =>
    once(() => {
      closeDialog(); // First, or it would hide a refusal.
      return session.act(action);
    });
  const resign = send({ type: "resign" });
  const warning = "You will be out of this game for good. To take a break, just close the page: your seat is saved.";
  const buttons = [
    button("Share the link", () => openDialog("Share this game", invitation(game))),
    me
      ? button("Show my seat key", () => showSeatKey(game.code))
      : button("Use a seat key", () => askSeatKey(game.code)),
    state.status !== "waiting" && el("a.button", { href: replayAddress(game.code) }, "Replay from the start"),
    playing && !me.autopilot && button("Let the computer play for me", send({ type: "autopilot", on: true })),
    playing && button("Resign", () => confirmThen("Resign?", warning, "Resign", resign), ".danger"),
    me && state.status === "waiting" && button("Give up my seat", resign, ".danger"),
  ];
  openDialog(`Game ${game.code}`, el("div.stack", {}, buttons));
}
