// Taking a seat, bringing one from another device, and inviting others.

import { shownKey, takeSeat, useSeatKey } from "../net/seats.js";
import { openDialog } from "../page/dialog.js";
import { button, el, fill } from "../page/dom.js";
import { announce } from "../page/feedback.js";
import { codeInput, form, labelled } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { gameAddress, reopen } from "../page/navigation.js";
import { preferences, savedClub, savedSeat } from "../page/saved.js";

export const LOOPBACK_LINK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

export function nameInput() {
  const value = preferences().name;
  return el("input", { name: "name", value, required: true, autocomplete: "nickname", "data-first": true });
}

export function joinForm(game) {
  const name = nameInput();
  const member = savedClub(game.club_id)?.you?.name;
  name.value = savedSeat(game.series?.previous)?.name ?? member ?? name.value;
  const hint = game.club_id && !member && msg("You will be a guest. A member sits down from the club's page.");
  const join = async () => {
    await takeSeat(game, name.value.trim());
    reopen();
  };
  return form(join, labelled(msg("Your name"), name, hint), el("button.primary.wide", msg("Take a seat")));
}

export function invitation({ code, url }) {
  const localOnly = msg("This link works only on this computer. To invite others, use “minipoly host”.");
  return el(
    "div.invitation",
    el("img", { src: `${gameAddress(code)}/qr.svg`, alt: tr("QR code of the link"), width: 148, height: 148 }),
    el("div", el("p.code", code), el("p", msg("Send the link, or let a friend scan it. They need only a browser."))),
    copyable(tr("Link to this game"), url),
    LOOPBACK_LINK.test(url) && el("small", localOnly),
  );
}

export function showSeatKey(code) {
  openDialog(
    msg("Your seat key"),
    el("p", msg("Open this game's link on another device or in the terminal, and type this key to play from there.")),
    el("div.seat-key", copyable(msg("Seat key"), shownKey(savedSeat(code).token))),
    el("p.muted", msg("Keep it to yourself: anyone who has it can play as you.")),
  );
}

export function copyable(label, text) {
  const input = el("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const copy = button(msg("Copy"), () => {
    input.select();
    const copied = document.execCommand("copy"); // `navigator.clipboard` is missing over plain http.
    if (copied) copy.focus();
    announce(fill(copy, copied ? msg("Copied") : msg("Copy it by hand")).textContent);
  });
  return el("div.joined", input, copy);
}

export function seatKeyLink({ code }) {
  return button(msg("I have a seat key"), () => askSeatKey(code), ".link");
}

export function askSeatKey(code) {
  const key = codeInput({ name: "token", autocapitalize: "off" });
  const use = async () => {
    await useSeatKey(code, key.value);
    reopen();
  };
  const field = labelled(msg("Seat key"), key, msg("The device that you played on shows it."));
  openDialog(msg("Use a seat key"), form(use, field, el("button.primary", msg("Take my seat"))));
  key.focus();
}
