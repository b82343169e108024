// A club's page: its open tables, its standings and its past games, kept up to date.

import { getRulesets } from "../net/api.js";
import { refreshDialog } from "../page/dialog.js";
import { button, el, fill, redraw } from "../page/dom.js";
import { explain, toast } from "../page/feedback.js";
import { msg, textOf, tr } from "../page/i18n.js";
import { pageHeader, showLoading, showProblem } from "../page/layout.js";
import { clubIn } from "../page/links.js";
import { ROOT, clubAddress } from "../page/navigation.js";
import { Club } from "./club.js";
import { historyCard } from "./history.js";
import { joinCard, useKey } from "./joining.js";
import { openOrganiser } from "./organiser.js";
import { requestsCard } from "./requests.js";
import { openInvitation, openOwnKey } from "./sharing.js";
import { standingsCard } from "./standings.js";
import { tablesCard } from "./tables.js";

export async function showClub(screen, signal) {
  const address = `/${location.href.slice(ROOT.href.length)}`;
  const { code, key } = clubIn(address) ?? { code: "-" }; // The server says what is wrong with a link.
  showLoading(screen, msg("Opening the club…"));
  const [club, rulesets] = await Promise.all([Club.open(code), getRulesets()]);
  if (signal.aborted) return;
  const titleOf = (id) => textOf(rulesets.find((each) => each.id === id) ?? { title: id }, "title");
  const session = { club, rulesets, titleOf, signal };
  const [heading, tools] = [el("div.club-heading"), el("div.tools")];
  const banner = el("p.banner", { role: "status" });
  // Each has a `node`, and a `draw` that is called for every new page.
  const cards = [requestsCard, joinCard, tablesCard, standingsCard, historyCard].map((card) => card(session));

  const draw = () => {
    const { name, you, tables } = club.page;
    if (signal.aborted) return;
    // This takes a key out of the address, and follows a link that has been replaced.
    if (location.href !== clubAddress(club.code)) history.replaceState(null, "", clubAddress(club.code));
    const news = tables.some((table) => table.your_turn) && tr("● Your turn");
    document.title = [news, name, "minipoly"].filter(Boolean).join(" · ");
    redraw(heading, [name, you], () => [el("h2", el("bdi", name)), el("p.muted", whoYouAre(you))]);
    redraw(tools, [club.isKnown, you.organiser], () => clubButtons(club));
    for (const card of cards) card.draw();
    refreshDialog();
  };
  club.addEventListener("change", draw);
  draw();
  const [requests, ...others] = cards.map(({ node }) => node);
  fill(screen, pageHeader(msg("Club"), tools), banner, el("main.club", heading, requests, others));
  club.follow(signal, (refusal) => {
    if (refusal?.code === "unknown_club") showProblem(screen, refusal.text);
    else redraw(banner, refusal?.message ?? null, () => refusal?.text);
  });
  if (key) await useKey(club, key).catch((error) => toast(explain(error)));
}

function whoYouAre({ name, organiser }) {
  if (name) return organiser ? msg("You are {name}, the organiser.", { name }) : msg("You are {name}.", { name });
  return organiser && msg("You are the organiser.");
}

function clubButtons(club) {
  return [
    button(msg("Invite"), () => openInvitation(club)),
    club.isKnown && button(msg("My key"), () => openOwnKey(club)),
    club.page.you.organiser && button(msg("Organise"), () => openOrganiser(club)),
  ];
}
