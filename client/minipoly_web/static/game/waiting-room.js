// The action panel before the game starts: a form to join, or the invitation to pass on.

import { button, el, fill, redraw } from "../page/dom.js";
import { msg, textOf } from "../page/i18n.js";
import { isWatching, setWatching } from "../page/navigation.js";
import { nameWithPiece } from "../table/players.js";
import { invitation, joinForm, seatKeyLink } from "./seating.js";

export function waitingPanel(session) {
  const { game, ruleset, seat, controls } = session;
  const [heading, seated, body] = [el("h2"), el("p.row"), el("div")];

  function draw(state) {
    const joining = seat === null && !isWatching();
    fill(heading, joining ? msg("Join {game}", { game: textOf(ruleset, "title") }) : msg("Invite your friends"));
    fill(seated, joining && state.players.length > 0 && [msg("At the table:"), state.players.map(nameWithPiece)]);
    return redraw(body, joining, () => {
      if (joining) return [joinForm(game), el("div.row", button(msg("Just watch"), toggle), seatKeyLink(game))];
      return [invitation(game), seat === null && button(msg("Play instead"), toggle)];
    });
  }

  function toggle() {
    setWatching(!isWatching());
    draw(session.state);
    body.querySelector(isWatching() ? "button" : "input").focus();
  }

  return { node: el("div.waiting-room", heading, seated, body, controls.node), draw };
}
