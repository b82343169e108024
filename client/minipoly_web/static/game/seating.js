// Taking a seat, bringing one from another device, and inviting others.

import { shownKey, takeSeat, useSeatKey } from "../net/seats.js";
import { copyable } from "../page/copy.js";
import { openDialog } from "../page/dialog.js";
import { button, el, labelled } from "../page/dom.js";
import { form } from "../page/notices.js";
import { gameAddress, reopen } from "../page/places.js";
import { preferences, savedSeat } from "../page/saved.js";

const LOOPBACK_LINK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

export function nameInput() {
  return el("input", { value: preferences().name, required: true, autocomplete: "nickname", "data-first": true });
}

export function joinForm(game) {
  const name = nameInput();
  const join = async () => {
    await takeSeat(game, name.value.trim());
    reopen();
  };
  return form(join, labelled("Your name", name), el("button.primary.wide", {}, "Take a seat"));
}

export function invitation({ code, url }) {
  return el(
    "div.invitation",
    {},
    el("img", { src: `${gameAddress(code)}/qr.svg`, alt: "QR code of the link", width: 148, height: 148 }),
    el(
      "div",
      {},
      el("p.code", {}, code),
      el("p", {}, "Send the link, or let a friend scan it. They need only a browser."),
    ),
    copyable("Link to this game", url),
    LOOPBACK_LINK.test(url) &&
      el("small", {}, "This link works only on this computer. To invite others, serve the game with “minipoly host”."),
  );
}

export function showSeatKey(code) {
  openDialog(
    "Your seat key",
    el("p", {}, "Open this game's link on another device or in the terminal, and type this key to play from there."),
    el("div.seat-key", {}, copyable("Seat key", shownKey(savedSeat(code).token))),
    el("p.quiet", {}, "Keep it to yourself: anyone who has it can play as you."),
  );
}

export function seatKeyLink({ code }) {
  return button("I have a seat key", () => askSeatKey(code), ".link");
}

export function askSeatKey(code) {
  const key = el("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const use = async () => {
    await useSeatKey(code, key.value);
    reopen();
  };
  const hint = "The device that you played on shows it.";
  openDialog("Use a seat key", form(use, labelled("Seat key", key, hint), el("button.primary", {}, "Take my seat")));
  key.focus();
}
