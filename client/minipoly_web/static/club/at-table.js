// What a member has at a club's game: their seat, the way back to the club and, for its organiser, the requests to
// be let in.

import { takeSeat } from "../net/seats.js";
import { openDialog, closeDialog } from "../page/dialog.js";
import { button, el } from "../page/dom.js";
import { explain, toast } from "../page/feedback.js";
import { msg } from "../page/i18n.js";
import { clubAddress, isWatching, reopen } from "../page/navigation.js";
import { savedClub } from "../page/saved.js";
import { Club } from "./club.js";
import { requestsCard } from "./requests.js";

const POLL_MS = 4000;

/** For the page's header. A game never tells its club's link, so only a browser that has saved it gets these. */
export function clubTools({ game, signal }) {
  const saved = savedClub(game.club_id);
  if (!saved) return null;
  const link = el("a.button.to-club", { href: clubAddress(saved.code) }, msg("Club"));
  if (saved.you?.organiser) Club.open(saved.code).then((club) => offerRequests(club, link, signal), explain);
  return link;
}

/** A member who sat down on another device gets that seat here too. Asking the host for it would leave it unrated. */
export async function returnToSeat({ game, isSpectator, signal }) {
  const saved = savedClub(game.club_id);
  if (!isSpectator || isWatching() || !saved?.you?.member) return;
  const { tables, you } = (await Club.open(saved.code)).page;
  if (signal.aborted || !tables.some(({ code, seated }) => code === game.code && seated)) return;
  await takeSeat(game, you.name);
  if (!signal.aborted) reopen();
}

/** While someone asks, a button takes the link's place. Nothing opens by itself, since the user may be choosing. */
function offerRequests(club, link, signal) {
  if (signal.aborted) return;
  const card = requestsCard({ club });
  const answer = button(msg("Let in?"), () => openDialog(msg("Requests"), card.node), ".club-asks");
  let seen = [];
  const draw = () => {
    const { requests = [] } = club.page;
    const fresh = requests.find(({ code }) => !seen.includes(code));
    if (fresh) toast(msg("{name} asks to be let back into the club. Answer at the top.", { name: fresh.name }));
    seen = requests.map(({ code }) => code);
    card.draw();
    if (requests.length) link.replaceWith(answer);
    else answer.replaceWith(link);
    if (!requests.length && card.node.isConnected) closeDialog();
  };
  club.addEventListener("change", draw);
  draw();
  club.follow(signal, () => {}, POLL_MS); // The game's own banner reports an outage.
}
