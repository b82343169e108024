// For the first screen: the clubs that this browser belongs to, and the way to start one.

import { nameInput } from "../game/seating.js";
import { askingForKey } from "../home/server-key.js";
import { createClub } from "../net/api.js";
import { button, crossButton, el } from "../page/dom.js";
import { explain } from "../page/feedback.js";
import { form, labelled } from "../page/forms.js";
import { msg, plural, tr } from "../page/i18n.js";
import { clubAddress, openClub } from "../page/navigation.js";
import { saveClub, savedClubs } from "../page/saved.js";
import { Club } from "./club.js";
import { askToForget } from "./sharing.js";

export function clubList() {
  const rows = savedClubs().map(clubRow);
  const showForm = () => {
    const node = newClubForm();
    start.replaceWith(node);
    node.elements.club.focus();
    node.scrollIntoView({ block: "nearest" });
  };
  const start = button(msg("Start a club"), showForm, rows.length ? ".link" : "");
  const pitch = el("p.muted", msg("One link for your group that lasts, with its games and a league table."));
  return [rows.length ? el("ul.games", rows) : pitch, start];
}

function clubRow(saved) {
  const about = el("span", el("b", el("bdi", saved.name)));
  const link = el("a", { href: clubAddress(saved.code) }, about);
  Club.open(saved.code).then(
    ({ page: { tables } }) => {
      const [isToMove, count] = [tables.some((table) => table.your_turn), tables.length];
      const news = isToMove ? msg("Your turn") : plural("{count} open table", "{count} open tables", { count });
      if (count) link.append(el("span.badge", news));
      link.classList.toggle("to-move", isToMove);
    },
    (error) => about.append(el("small", explain(error))),
  );
  const forget = () => askToForget(saved, () => row.remove());
  const row = el("li", link, crossButton(tr("Forget {name}", { name: saved.name }), forget));
  return row;
}

/** If the club is made but the founder's own name is refused, another try joins that same club. */
function newClubForm() {
  const [title, name] = [el("input", { name: "club", required: true, autocomplete: "off" }), nameInput()];
  let code = null;
  const create = async () => {
    const made = await askingForKey(() => createClub(title.value.trim()), msg("Start the club")).catch((error) => {
      if (error.field === "name") error.field = "club";
      throw error;
    });
    saveClub({ id: made.id, code: made.code, name: title.value.trim(), token: made.token, you: null });
    title.readOnly = true;
    return made.code;
  };
  const start = async () => {
    code ??= await create();
    await (await Club.open(code)).join(name.value.trim());
    openClub({ code });
  };
  const fields = [labelled(msg("The club's name"), title), labelled(msg("Your name in the club"), name)];
  return form(start, ...fields, el("button.primary.wide", msg("Start the club")));
}
