// For someone whom the club does not know: becoming a member, or getting back in.

import { nameInput } from "../game/seating.js";
import { Refusal } from "../net/api.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { button, el, fill, redraw, sleep } from "../page/dom.js";
import { explain, toast } from "../page/feedback.js";
import { codeInput, form, labelled, select } from "../page/forms.js";
import { msg, tr } from "../page/i18n.js";
import { clubIn } from "../page/links.js";
import { isClubStored } from "../page/saved.js";
import { confirmThen } from "./confirm.js";

const POLL_MS = 1500;

export function joinCard({ club, signal }) {
  const [returning, newcomer] = [el("div"), el("div")];
  const problem = el("p.problem", { role: "alert" });
  const keyLink = button(msg("I have my key"), () => askForKey(club), ".link");
  const ways = el("div.ways-in");
  const node = el("section.card.club-join", { "aria-label": tr("Join the club") }, problem, ways, keyLink);
  let isWaiting = false;

  /** The request is saved, so it outlives a reload. */
  async function waitForAnswer() {
    isWaiting = true;
    fill(problem);
    try {
      while (club.saved?.asking && !signal.aborted) {
        await sleep(POLL_MS);
        if (club.saved?.asking) await club.askToReturn(club.saved.asking.member, club.token);
      }
    } catch (error) {
      fill(problem, explain(error));
    }
    isWaiting = false;
    draw();
  }

  function draw() {
    const { you, standings, takes_newcomers: isOpen, door_open_until: door } = club.page;
    const asking = club.saved?.asking;
    node.hidden = you.member !== null;
    if (node.hidden) return;
    if (asking && !isWaiting) waitForAnswer();
    const [atOnce, hasMembers] = [Boolean(door) || you.organiser, standings.length > 0];
    redraw(newcomer, [isOpen, you.organiser], () =>
      isOpen || you.organiser ? newcomerForm(club) : el("p", msg("This club is closed to newcomers.")),
    );
    const members = standings.map(({ id, name }) => [id, name]).sort((one, other) => one[1].localeCompare(other[1]));
    if (!returning.contains(document.activeElement)) redraw(returning, members, () => returnForm(club, members));
    redraw(ways, [asking, atOnce, hasMembers], () => {
      if (asking) return waitingNote(asking);
      return atOnce ? [hasMembers && returning, newcomer] : [newcomer, hasMembers && returning];
    });
  }
  return { node, draw };
}

function newcomerForm(club) {
  const name = nameInput();
  const join = async () => {
    try {
      await club.join(name.value.trim());
    } catch (error) {
      if (error.code !== "name_taken") throw error;
      const text = msg("{problem} If that is you, pick your name under “Already a member?”", { problem: error.text });
      throw new Refusal(error.code, text, "name");
    }
    if (!isClubStored(club.page.id)) toast(msg("This browser cannot save who you are. Note your key, under My key."));
  };
  return form(join, fieldWithButton(msg("New here? Your name"), name, msg("Join the club")));
}

function returnForm(club, members) {
  const who = select({ name: "member", required: true }, [["", msg("Who are you?")], ...members], "");
  const ask = () => club.askToReturn(Number(who.value));
  return form(ask, fieldWithButton(msg("Already a member?"), who, msg("That's me")));
}

function fieldWithButton(label, input, action) {
  return el("fieldset.joined-field", labelled(label, input), el("button.primary", action));
}

function waitingNote({ name, code }) {
  const text = msg("The organiser has been asked to let you in as {name}, and sees this code:", { name });
  return el("p", { role: "status" }, text, " ", el("b.check-code", code));
}

function askForKey(club) {
  const key = codeInput({ name: "token", autocapitalize: "off" });
  const use = async () => {
    await club.signIn(await club.check(clubIn(key.value)?.key ?? key.value));
    closeDialog();
  };
  const field = labelled(msg("Your key"), key, msg("Your other device shows it, under My key."));
  openDialog(msg("Use your key"), form(use, field, el("button.primary", msg("Sign in"))));
  key.focus();
}

/** For a key that came in a link. It never replaces someone else's unasked, since theirs may be saved nowhere else. */
export async function useKey(club, key) {
  const [found, { you }] = [await club.check(key), club.page];
  const losesNothing = [null, found.you.member].includes(you.member) && (found.you.organiser || !you.organiser);
  if (losesNothing) return club.signIn(found);
  const text = msg("This link has another key than the one that this browser uses. The browser will forget its own.");
  const yes = found.you.name ? msg("Be {name} here", { name: found.you.name }) : msg("Be the organiser here");
  confirmThen({ title: msg("Use another key?"), text, yes }, () => club.signIn(found));
}
