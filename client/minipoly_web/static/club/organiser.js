// What the organiser can do to the club, and to one member.

import { closeDialog, onRefresh, openDialog } from "../page/dialog.js";
import { button, el, redraw } from "../page/dom.js";
import { form, labelled, select } from "../page/forms.js";
import { date, msg } from "../page/i18n.js";
import { confirmThen } from "./confirm.js";
import { openInvitation } from "./sharing.js";

const DOOR_HOURS = 4;

export function openOrganiser(club) {
  const switches = el("div.stack");
  const dialog = openDialog(
    msg("Organise the club"),
    el(
      "div.stack.club-organiser",
      switches,
      button(msg("Close the season"), () => askToCloseSeason(club)),
      button(msg("Replace the link"), () => askToReplaceLink(club)),
      button(msg("Rename the club"), () => askForName(club, club.page.name, { type: "rename_club" })),
      el("small", msg("To rename, merge or remove a member, press their name in the standings.")),
    ),
  );
  onRefresh(dialog, () => {
    const { takes_newcomers: isOpen, door_open_until: until } = club.page;
    const focused = [...switches.querySelectorAll("button")].indexOf(document.activeElement);
    const newcomers = isOpen ? msg("Close the club to newcomers") : msg("Open the club to newcomers");
    redraw(switches, [isOpen, until], () => [
      doorSwitch(club, until),
      actionButton(club, newcomers, { type: "newcomers", allowed: !isOpen }),
    ]);
    switches.querySelectorAll("button")[focused]?.focus();
  });
}

function actionButton(club, label, action, hint) {
  return form(() => club.organise(action), el("div", el("button", label), hint && el("small", hint)));
}

function doorSwitch(club, until) {
  if (!until) {
    const hint = msg("For {hours} hours, whoever has the link can pick any member's name but yours.", {
      hours: DOOR_HOURS,
    });
    const action = { type: "open_door", minutes: 60 * DOOR_HOURS };
    return actionButton(club, msg("Let members back in without asking"), action, hint);
  }
  const time = date(until, { timeStyle: "short" });
  const hint = msg("Until {time}, members get back in by picking their name.", { time });
  return actionButton(club, msg("Have members ask again"), { type: "open_door", minutes: 0 }, hint);
}

function askToCloseSeason(club) {
  const season = club.page.seasons.length;
  const text = msg("Its standings are kept, and everyone starts the next season afresh. This cannot be undone.");
  const question = { title: msg("Close season {season}?", { season }), text, yes: msg("Close the season") };
  confirmThen(question, () => club.organise({ type: "close_season", season }));
}

function askToReplaceLink(club) {
  const text = msg(
    "The old link stops working for everyone. Members stay members, but you must send them the new one.",
  );
  confirmThen({ title: msg("Replace the link?"), text, yes: msg("Replace the link") }, async () => {
    await club.organise({ type: "replace_link" });
    openInvitation(club);
  });
}

function askForName(club, before, action) {
  const name = el("input", { name: "name", value: before, required: true, autocomplete: "off" });
  const rename = async () => {
    await club.organise({ ...action, name: name.value.trim() });
    closeDialog();
  };
  const fields = form(rename, labelled(msg("New name"), name), el("button.primary", msg("Rename")));
  openDialog(msg("Rename {name}", { name: before }), fields);
  name.focus();
  name.select();
}

export function memberTools(club, { id: member, name }) {
  const asking = (type, question) => () => confirmThen(question, () => club.organise({ type, member }));
  const signOut = asking("sign_out", {
    title: msg("Sign {name} out?", { name }),
    text: msg("Their keys stop working on every device. They keep their games, and can ask to be let back in."),
    yes: msg("Sign them out"),
  });
  const remove = asking("remove", {
    title: msg("Remove {name}?", { name }),
    text: msg(
      "They leave the standings for good, but their games still count for the others. To keep them out, replace the link too.",
    ),
    yes: msg("Remove them"),
  });
  return el(
    "div.row.club-member-tools",
    button(msg("Rename"), () => askForName(club, name, { type: "rename", member }), ".link"),
    club.page.standings.length > 1 && button(msg("Merge"), () => askToMerge(club, member, name), ".link"),
    button(msg("Sign out"), signOut, ".link"),
    button(msg("Remove"), remove, ".link"),
  );
}

function askToMerge(club, member, name) {
  const others = club.page.standings.filter(({ id }) => id !== member).map((each) => [each.id, each.name]);
  others.sort((one, other) => one[1].localeCompare(other[1]));
  const into = select({ name: "into", required: true }, [["", msg("Pick a member")], ...others], "");
  const merge = async () => {
    await club.organise({ type: "merge", member, into: Number(into.value) });
    closeDialog();
  };
  const text = msg("The games and devices of {name} become that member's. This cannot be undone.", { name });
  const field = labelled(msg("The same person as"), into);
  openDialog(msg("Merge {name}", { name }), form(merge, field, el("p", text), el("button.danger", msg("Merge them"))));
}
