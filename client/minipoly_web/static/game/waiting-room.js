// The action panel before the game starts: a form to join, or the invitation to pass on.

import { button, el, fill, redraw } from "../page/dom.js";
import { msg, textOf } from "../page/i18n.js";
import { isWatching, setWatching } from "../page/navigation.js";
import { freeSeats, nameWithPiece } from "../table/players.js";
import { invitation, joinForm, seatKeyLink } from "./seating.js";

export function waitingPanel(session) {
  const { game, ruleset, seat, controls } = session;
  const [heading, summary, seated, body] = [el("h2"), el("p.summary"), el("p.row.seated"), el("div")];

  function draw(state) {
    const hasRoom = freeSeats(game, state).length > 0 || game.seats.some((each) => each.kept_for);
    const joining = seat === null && hasRoom && !isWatching();
    const title = textOf(ruleset, "title");
    fill(
      heading,
      joining ? msg("Join {game}", { game: title }) : hasRoom ? msg("Invite your friends") : msg("Every seat is taken"),
    );
    fill(summary, el("b", title), " · ", textOf(game, "summary"));
    fill(seated, state.players.length > 0 && [msg("At the table:"), state.players.map(nameWithPiece)]);
    node.classList.toggle("joining", joining);
    return redraw(body, [joining, seat === null && hasRoom], () => {
      if (joining) return [joinForm(game), el("div.row", button(msg("Just watch"), toggle), seatKeyLink(game))];
      return [invitation(game), seat === null && (hasRoom ? button(msg("Play instead"), toggle) : seatKeyLink(game))];
    });
  }

  function toggle() {
    setWatching(!isWatching());
    draw(session.state);
    body.querySelector(isWatching() ? "button" : "input").focus();
  }

  const node = el("div.waiting-room", heading, summary, seated, body, controls.node, el("div.others", controls.others));
  return { node, draw };
}
