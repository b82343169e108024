// The action panel during the game: whose choice it is, their menu, and the clock.

import { el, redraw } from "../page/dom.js";
import { money, msg, textOf, textsOf } from "../page/i18n.js";
import { piece, seatColours } from "../table/art.js";
import { isToMove, nameAt, playerAt } from "../table/players.js";
import { askForSeatLink } from "./asking.js";
import { countdown } from "./countdown.js";
import { onShortcut } from "./keys.js";
import { MenuView } from "./menu.js";
import { seatKeyLink } from "./seating.js";

export function turnPanel(session) {
  const { game, seat, controls, signal } = session;
  const question = el("div");
  const clock = countdown(session);
  const ways = el("div.row.watching", game.hosted && askForSeatLink(session), seatKeyLink(game));
  const watching = [el("p.watching", msg("This game has already started. You are watching.")), ways];
  const node = el("div.turn", question, clock.node, controls.node, seat === null && watching);
  let view = null; // The user's own menu, while they have one.
  let lastView = null;

  // Updates that leave the menu standing, such as chat, leave what is typed in it alone.
  function draw(state) {
    const mine = isToMove(state, seat);
    node.classList.toggle("mine", mine);
    clock.draw();
    return redraw(question, [state.menu.id, mine], () => {
      lastView = view;
      view = mine ? new MenuView(session, state.menu, lastView) : null;
      return menuContent(state, view);
    });
  }

  // On a phone, goes back to the board before and after the user's own menu. Others' menus scroll nothing.
  function scrollIntoView() {
    if ((view || lastView) && !view?.group) scrollTo(0, 0);
    if (view) controls.node.querySelector("button")?.scrollIntoView({ block: "nearest" });
    view?.scrollIntoView();
  }

  onShortcut(signal, (event) => node.isConnected && view?.press(event));
  return { node, draw, scrollIntoView };
}

function menuContent(state, view) {
  const { menu } = state;
  const [player, prompt] = [nameAt(state, menu.seat), textOf(menu, "prompt")];
  const waiting = menu.waiting ? textOf(menu, "waiting") : msg("Waiting for {player}.", { player });
  const heading = el("h2", { id: "prompt" }, view ? prompt : waiting);
  const cash = el("span.cash", money(playerAt(state, menu.seat).cash));
  const top = el("div.prompt", seatColours(menu.seat), piece(menu.seat), heading, cash);
  const details = textsOf(menu, "details").map((line) => el("p", line));
  if (view) return [top, el("div", { role: "group", "aria-labelledby": "prompt" }, details, view.node)];
  const theirMenu = el("blockquote.their-menu", el("p", el("b", prompt)), details);
  return [top, details.length > 0 && [el("small", msg("What {player} sees:", { player })), theirMenu]];
}
