// The club's link for a friend, and a member's own key for another device. Each is also a QR code.

import { LOOPBACK_LINK, copyable } from "../game/seating.js";
import { request } from "../net/api.js";
import { shownKey } from "../net/seats.js";
import { openDialog } from "../page/dialog.js";
import { button, el, fill, svg } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { msg, tr } from "../page/i18n.js";
import { reopen } from "../page/navigation.js";
import { forgetClub } from "../page/saved.js";
import { confirmThen } from "./confirm.js";

const QUIET_ZONE = 4;

export function openInvitation(club) {
  const { url } = club.page;
  const localOnly = msg("This link works only on this computer. To invite others, use “minipoly host”.");
  openDialog(
    msg("Invite a friend"),
    el("p", msg("Send this link once: it lasts. Anyone who has it can see the club, so keep it among friends.")),
    copyable(tr("Link to this club"), url),
    LOOPBACK_LINK.test(url) && el("small", localOnly),
    qrCode(club),
  );
}

export function openOwnKey(club) {
  const { token, page } = club;
  const warning = page.you.organiser
    ? msg("Keep it safe, and to yourself: anyone who has it can run the club.")
    : msg("Keep it to yourself: anyone who has it can play as you.");
  openDialog(
    msg("Your key"),
    el("p", msg("Scan this with another device. Or open the club's link there, and type the key.")),
    qrCode(club, token),
    el("div.seat-key", copyable(tr("Your key"), shownKey(token))),
    el("p.muted", warning),
    button(msg("Forget this club on this device"), () => askToForget(club.saved, reopen), ".link"),
  );
}

export function askToForget({ id, name, you }, then) {
  const text = you?.organiser
    ? msg("You are its organiser. Unless you have your key elsewhere, nobody will be able to run the club.")
    : msg("You stay a member. To get back in, you will need the link, and your key or the organiser.");
  confirmThen({ title: msg("Forget {name}?", { name }), text, yes: msg("Forget it") }, () => {
    forgetClub(id);
    then();
  });
}

/** It is drawn here, because the address of a picture would have to hold the key. */
function qrCode(club, token) {
  const node = el("div.club-qr");
  const draw = ({ rows }) => {
    const size = rows.length + 2 * QUIET_ZONE;
    const dots = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
    const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
    return svg("svg", { viewBox, role: "img", "aria-label": tr("QR code") }, svg("path", { d: dots.join("") }));
  };
  request(club.path("/qr"), { token })
    .then(draw, explain)
    .then((content) => fill(node, content));
  return node;
}
