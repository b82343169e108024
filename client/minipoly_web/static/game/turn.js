// The action panel during the game: what is being decided, the clock, and all that the user can do about it.

import { el, redraw } from "../page/dom.js";
import { money, msg, textOf, textsOf } from "../page/i18n.js";
import { piece } from "../table/art.js";
import { isToMove, nameAt, playerAt } from "../table/players.js";
import { askForSeatLink } from "./asking.js";
import { auctionView } from "./auction.js";
import { countdown } from "./countdown.js";
import { showInDialogs } from "./dialog-status.js";
import { onShortcut } from "./keys.js";
import { MenuView } from "./menu.js";
import { findMove, isLive, isLiveAuction } from "./moves.js";
import { offerList } from "./offers.js";
import { openPlan } from "./plan.js";
import { seatKeyLink } from "./seating.js";
import { openTrade } from "./trade.js";

export function turnPanel(session) {
  const { game, seat, controls, signal } = session;
  const [heading, details] = [el("div.prompt"), el("div.details")];
  const choices = el("div.choices", { role: "group", "aria-labelledby": "prompt" });
  const [clock, offers, anyTime] = [countdown(session), offerList(session), anyTimeButtons(session)];
  const ways = el("div.row.watching", game.hosted && askForSeatLink(session), seatKeyLink(game));
  const watching = seat === null && [el("p.watching", msg("This game has already started. You are watching.")), ways];
  const news = el("div.news", controls.node, offers.node);
  const node = el("div.turn", heading, clock.node, details, choices, anyTime.node, news, watching);
  let view = null; // The user's own menu or a live auction, while there is one.

  // Updates that leave the menu standing, such as chat, leave what is typed in it alone.
  function draw(state) {
    const [inAuction, mine] = [isLiveAuction(session), isToMove(state, seat)];
    const changed = redraw(choices, inAuction ? state.menu.facts.position : [state.menu.id, mine], () => {
      view = inAuction ? auctionView(session) : mine ? new MenuView(session, state.menu, view) : null;
      return view?.node;
    });
    node.classList.toggle("mine", isAsked(session));
    drawHeading(heading, session);
    drawDetails(details, session);
    for (const part of [clock, offers, anyTime, view]) part?.draw?.();
    return changed;
  }

  onShortcut(signal, (event) => {
    if (!node.isConnected) return;
    view?.press?.(event);
    if (event.repeat || !/^[a-z]$/i.test(event.key)) return;
    const withKey = `:is(.auction, .offers, .any-time) [aria-keyshortcuts="${event.key.toLowerCase()}"]`;
    node.querySelector(withKey)?.click();
  });
  showInDialogs(session, () => ({ text: headline(session), isAsked: isAsked(session) }));
  return { node, draw };
}

function isAsked(session) {
  return isLiveAuction(session) ? Boolean(findMove(session, "drop_out")) : isToMove(session.state, session.seat);
}

function headline(session) {
  const { state, seat } = session;
  const { menu } = state;
  if (isToMove(state, seat) || isLiveAuction(session)) return textOf(menu, "prompt");
  return menu.waiting ? textOf(menu, "waiting") : msg("Waiting for {player}.", { player: nameAt(state, menu.seat) });
}

/** It has the piece and the cash of the player who is to choose. In a live auction, that is each bidder's own. */
function drawHeading(node, session) {
  const { state } = session;
  const player = playerAt(state, isLiveAuction(session) ? session.seat : state.menu.seat);
  const text = headline(session);
  redraw(node, [text, player?.seat, player?.cash], () => [
    player && piece(player.seat),
    el("h2", { id: "prompt" }, text),
    player && el("span.cash", money(player.cash)),
  ]);
}

/** A live roll's details only say why a step is missing from its menu, and the deeds say that themselves. */
function drawDetails(node, session) {
  const { state, seat } = session;
  const { menu } = state;
  const lines = isLive(session) && ["roll", "auction"].includes(menu.kind) ? [] : textsOf(menu, "details");
  const mine = isToMove(state, seat);
  redraw(node, [lines, mine, menu.prompt], () => {
    const paragraphs = lines.map((line) => el("p", line));
    if (mine || !lines.length) return paragraphs;
    const caption = el("small", msg("What {player} sees:", { player: nameAt(state, menu.seat) }));
    return el("div.their-menu", caption, el("blockquote", el("p", el("b", textOf(menu, "prompt"))), paragraphs));
  });
}

/** At a live table, what needs no turn. */
function anyTimeButtons(session) {
  const opener = (key, label, onclick) =>
    el(
      "button",
      { type: "button", "aria-keyshortcuts": key, onclick },
      el("kbd", { "aria-hidden": "true" }, key),
      label,
    );
  const deeds = opener("e", msg("My deeds"), () => openPlan(session));
  const trade = opener("r", msg("Trade"), () => openTrade(session));
  const node = el("div.any-time");
  const draw = () => {
    const isPlaying = isLive(session) && playerAt(session.state, session.seat)?.out === false;
    redraw(node, isPlaying, () => isPlaying && [deeds, trade]);
  };
  return { node, draw };
}
