// The buttons above a game: the rules, the sound, and More, which holds whatever is done rarely.

import { chime } from "../page/chime.js";
import { onRefresh, openDialog } from "../page/dialog.js";
import { button, el, fill } from "../page/dom.js";
import { msg } from "../page/i18n.js";
import { languagePicker } from "../page/language-picker.js";
import { replayAddress } from "../page/navigation.js";
import { preferences, savePreferences } from "../page/saved.js";
import { openRules } from "../table/rules.js";
import { onShortcut } from "./keys.js";
import { askSeatKey, invitation, showSeatKey } from "./seating.js";

export function gameTools(session) {
  const rules = () => openRules(session.ruleset, session.game.settings);
  onShortcut(session.signal, (event) => event.key === "?" && rules());
  const more = button(msg("More"), () => openMore(session));
  return [button(msg("Rules"), rules), session.seat !== null && soundSwitch(), more];
}

function soundSwitch() {
  const label = () => (preferences().sound ? msg("Sound on") : msg("Sound off"));
  const node = button(label(), () => {
    savePreferences({ sound: !preferences().sound });
    fill(node, label());
    chime();
  });
  return node;
}

function openMore(session) {
  const { game } = session;
  const share = button(msg("Share the link"), () => openDialog(msg("Share this game"), invitation(game)));
  const [label, open] = session.isSpectator
    ? [msg("Use a seat key"), askSeatKey]
    : [msg("Show my seat key"), showSeatKey];
  const seatKey = button(label, () => open(game.code));
  const replay = el("a.button", { href: replayAddress(game.code) }, msg("Replay from the start"));
  const dialog = openDialog(
    msg("Game {code}", { code: game.code }),
    el("div.stack.more", share, seatKey, replay, languagePicker()),
  );
  replay.before(session.controls.listIn(dialog));
  onRefresh(dialog, () => (replay.hidden = session.state.status === "waiting"));
}
