// For the organiser: the members who ask to be let back in.

import { button, el, redraw } from "../page/dom.js";
import { announce, oneAtATime } from "../page/feedback.js";
import { msg, tr } from "../page/i18n.js";

export function requestsCard({ club }) {
  const node = el("section.card.club-requests", { "aria-label": tr("Requests") });
  const draw = () => {
    const { requests = [] } = club.page;
    node.hidden = requests.length === 0;
    const rows = () => requests.map((each) => requestRow(club, each));
    if (redraw(node, requests, rows) && !node.hidden) announce(question(requests.at(-1)));
  };
  return { node, draw };
}

function requestRow(club, { member, name, code }) {
  const answer = (type) => oneAtATime(() => club.organise({ type, member, code }));
  const answers = [button(msg("Let them in"), answer("admit"), ".primary"), button(msg("No"), answer("turn_away"))];
  return el("div.row.spread", el("p", question({ name, code })), el("div.joined", answers));
}

const question = ({ name, code }) =>
  msg("Someone asks to be let back in as {name}. Their screen shows {code}.", { name, code });
