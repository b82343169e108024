// The user's own menu: options, groups of options, and options with fields or a warning.

import { button, el, fill } from "../page/dom.js";
import { oneAtATime, toast } from "../page/feedback.js";
import { msg, textOf } from "../page/i18n.js";
import { Cooldown } from "./cooldown.js";
import { fieldsForm, isAnswerable, labelWithColour } from "./fields.js";
import { hasOwnScreen, isLive } from "./moves.js";
import { openCounter, openTrade } from "./trade.js";

// The protocol's ids for choices that cost nothing, which may follow each other as fast as one likes.
const HARMLESS = new Set(["roll", "end"]);
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

export class MenuView {
  #session;
  #menu;
  #options;
  #back = null; // The button that Escape presses, if any.
  #chosen = null; // The id of the option that was sent.
  #group = null; // While a group is open, every option that it has had, by id. Each keeps its place and its number.
  #isRoutine; // Whether nothing but rolling and ending a turn has been going on, so that a press can mean nothing else.

  node = el("div.menu");
  #cooldown = new Cooldown(this.node);

  /** `previous` is the view that this one replaces, if any. Its group stays open, so several houses take a press each. */
  constructor(session, menu, previous) {
    this.#session = session;
    this.#menu = menu;
    this.#options = menu.options.filter((option) => isAnswerable(option) && !isAlwaysAtHand(session, option));
    const last = previous instanceof MenuView ? previous : null;
    this.#isRoutine = previous ? last?.#wasRoutine() : !session.offered.controls.some(({ urgent }) => urgent);
    const [first, ...others] = this.#options.filter(({ id }) => id !== menu.default);
    if (last?.#group && last.#menu.kind === menu.kind) this.#showGroup(last.#group);
    else if (first?.fields?.length && !others.length && !this.#screenFor(first)) this.#showOnlyForm(first);
    else this.#showTop();
  }

  #wasRoutine() {
    return HARMLESS.has(this.#chosen ?? this.#menu.default) && !this.#group;
  }

  /** Handles a key from anywhere on the page but a field. */
  press(event) {
    if (this.node.querySelector("form")) return;
    const buttons = [...this.node.querySelectorAll("button:enabled")];
    const focused = buttons.indexOf(document.activeElement);
    const nothingHasFocus = event.target.contains(this.node);
    if (/^[1-9]$/.test(event.key)) {
      event.preventDefault(); // Or the digit would be typed into the field that it opens.
      if (!this.#cooldown.stopIfHeld(event)) this.node.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
    } else if (event.key === "Escape") {
      this.#back?.click();
    } else if (event.key === "Enter" && nothingHasFocus) {
      event.preventDefault();
      if (!event.repeat && HARMLESS.has(this.#menu.default)) this.node.querySelector("[data-first]")?.click();
    } else if (ARROWS[event.key] && (focused >= 0 || nothingHasFocus)) {
      event.preventDefault();
      buttons.at((focused + ARROWS[event.key]) % buttons.length).focus();
    }
  }

  #showTop() {
    const entries = Map.groupBy(this.#options, (option) => option.group ?? option).values();
    const buttons = [...entries].map((members) => {
      const [first] = members;
      if (!first.group) return this.#optionButton(first, () => this.#showTop());
      const holdsDefault = members.some(({ id }) => id === this.#menu.default);
      const onclick = () => this.#showGroup(new Map([[first.id, first]]));
      return el("button.option.opens", { type: "button", "data-first": holdsDefault, onclick }, textOf(first, "group"));
    });
    this.#show(null, null, numbered(buttons));
  }

  /** An option that has gone leaves its button behind, dead. The group stays open even if all have. */
  #showGroup(earlier) {
    const [first] = earlier.values();
    const members = this.#options.filter((option) => option.group === first.group);
    const group = new Map([...earlier, ...members.map((option) => [option.id, option])]);
    const buttons = [...group.values()].map((option) =>
      members.includes(option)
        ? this.#optionButton(option, () => this.#showGroup(group))
        : el("button.option", { type: "button", disabled: true }, labelWithColour(option, this.#session.board)),
    );
    const back = button(["‹ ", msg("Back")], () => this.#showTop(), ".link");
    back.toggleAttribute("data-first");
    const list = numbered(buttons);
    list.classList.add("in-group");
    this.#show(group, back, [el("div.row.spread", el("h3", textOf(first, "group")), back), list]);
  }

  #showForm(option, goBack) {
    const back = button(msg("Back"), goBack);
    this.#show(this.#group, back, [
      option.confirm && el("p.problem", textOf(option, "confirm")),
      this.#form(option, back),
    ]);
  }

  /** If the menu is only one option with fields and a default, shows the form at once, with the default beside it. */
  #showOnlyForm(option) {
    const safe = this.#options.find(({ id }) => id === this.#menu.default);
    const onclick = oneAtATime(() => this.#choose(safe));
    const decline = el("button", { type: "button", "data-cooldown": true, onclick }, textOf(safe, "label"));
    this.#show(null, null, this.#form(option, decline));
  }

  #form(option, cancel) {
    const form = fieldsForm(option, this.#session.board, cancel, (args) => this.#choose(option, args));
    form.addEventListener("keydown", (event) => event.key === "Escape" && this.#back?.click());
    return form;
  }

  /** A function that opens the trade screen, for an option that is answered there. */
  #screenFor({ id }) {
    const [session, { kind, facts, seat }] = [this.#session, this.#menu];
    if (kind === "draft" && id.startsWith("offer:")) return () => openTrade(session, Number(id.split(":")[1]));
    if (kind === "offer" && id === "counter") return () => openCounter(session, { ...facts, partner: seat }, id);
    return null;
  }

  #optionButton(option, goBack) {
    const asksMore = option.fields?.length > 0 || option.confirm;
    const open = this.#screenFor(option) ?? (asksMore && (() => this.#showForm(option, goBack)));
    return el(
      open ? "button.option.opens" : "button.option",
      {
        type: "button",
        "data-option": option.id,
        "data-first": option.id === this.#menu.default,
        "data-cooldown": !open && !(this.#isRoutine && HARMLESS.has(option.id)),
        onclick: open || oneAtATime(() => this.#choose(option)),
      },
      labelWithColour(option, this.#session.board),
    );
  }

  #show(group, back, content) {
    this.#group = group;
    this.#back = back;
    if (back) this.#isRoutine = false;
    fill(this.node, content);
    this.#cooldown.start();
    this.node.querySelector("[data-first]")?.focus({ preventScroll: true }); // Does nothing until the menu is on the page.
  }

  async #choose(option, args) {
    toast(null);
    this.#chosen = option.id;
    const choice = { type: "choose", menu: this.#menu.id, option: option.id, args };
    await this.#cooldown.lockFor(() => this.#session.act(choice));
    if (option.id === "trade") openTrade(this.#session);
  }
}

/** A live table has buttons of its own for trading and for the deeds, so its menus leave them out. */
function isAlwaysAtHand(session, option) {
  return isLive(session) && (option.id === "trade" || (option.group && hasOwnScreen(session, option)));
}

function numbered(buttons) {
  buttons.slice(0, 9).forEach((node, index) => {
    node.prepend(el("kbd", { "aria-hidden": "true" }, index + 1));
    node.setAttribute("aria-keyshortcuts", index + 1);
  });
  return el("div.options", buttons);
}
