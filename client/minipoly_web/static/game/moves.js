// What the user may do now, by id. A screen need not know whether that is a control or an option of their own menu.

import { textOf } from "../page/i18n.js";
import { isToMove } from "../table/players.js";

/** The control or the option with this id, with a `send(args)` that resolves to the state after it. */
export function findMove(session, id) {
  const { state, seat, seq, offered, act } = session;
  const option = isToMove(state, seat) && state.menu.options.find((each) => each.id === id);
  const control = offered.controls.find((each) => each.id === id);
  // A draft that is the standing menu holds up the table until the menu itself is answered.
  if (option && (!control || state.menu.kind === "draft")) {
    return { ...option, send: (args) => act({ type: "choose", menu: state.menu.id, option: id, args }) };
  }
  return control && { ...control, send: (args) => act({ type: "control", id, args, seq }) };
}

/** The server's reason for not offering a control, if it gave one. */
export function whyNot({ offered }, id) {
  const entry = offered.unavailable?.find((each) => each.id === id);
  return entry && textOf(entry, "reason");
}

export const fieldOf = (move, name) => move?.fields?.find((field) => field.name === name);

export const isLive = ({ game }) => Boolean(game.settings.live);

export const isLiveAuction = (session) => isLive(session) && session.state.menu?.kind === "auction";
export const isBidding = (session) => isLiveAuction(session) && session.state.menu.facts.bidders.includes(session.seat);

/** Whether a control is drawn by a screen made for it, and so is left out of the general lists. */
export function hasOwnScreen(session, { id }) {
  if (["bid", "drop_out"].includes(id)) return isLiveAuction(session);
  return /^(plan$|(build|build_to|sell|sell_all|mortgage|lift|offer|accept|decline|counter|withdraw):)/.test(id);
}
