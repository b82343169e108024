// The user's own menu: options, groups of options, and options with fields.

import { button, el, fill } from "../page/dom.js";
import { oneAtATime, toast } from "../page/feedback.js";
import { msg, textOf } from "../page/i18n.js";
import { Cooldown } from "./cooldown.js";
import { fieldsForm, isAnswerable, labelWithColour } from "./fields.js";

// The protocol's ids for choices that cost nothing, which may be made as fast as one likes.
const HARMLESS = new Set(["roll", "end"]);
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

export class MenuView {
  #session;
  #menu;
  #options;
  #back = null; // The button that Escape presses, if any.

  /** The group that is open, if any. */
  group = null;

  node = el("div.menu");
  #cooldown = new Cooldown(this.node);

  /** Stays in the `previous` view's open group if it can, so that several houses in a row take one press each. */
  constructor(session, menu, previous) {
    this.#session = session;
    this.#menu = menu;
    this.#options = menu.options.filter(isAnswerable);
    const group = previous?.#menu.default === menu.default && previous.group;
    const [first, ...others] = this.#options.filter(({ id }) => id !== menu.default);
    if (group && this.#options.some((option) => option.group === group)) this.#showGroup(group);
    else if (first?.fields?.length && !others.length) this.#showOnlyForm(first);
    else this.#showTop();
  }

  /** Handles a key from anywhere on the page but a field. */
  press(event) {
    if (this.node.querySelector("form")) return;
    const buttons = [...this.node.querySelectorAll("button")];
    const focused = buttons.indexOf(document.activeElement);
    const nothingHasFocus = event.target.contains(this.node);
    if (/^[1-9]$/.test(event.key)) {
      event.preventDefault(); // Or the digit would be typed into the field that it opens.
      if (!this.#cooldown.stopIfHeld(event)) this.node.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
    } else if (event.key === "Escape") {
      this.#back?.click();
    } else if (event.key === "Enter" && nothingHasFocus) {
      event.preventDefault();
      if (!event.repeat) this.node.querySelector("[data-first]:not([data-cooldown])")?.click();
    } else if (ARROWS[event.key] && (focused >= 0 || nothingHasFocus)) {
      event.preventDefault();
      buttons.at((focused + ARROWS[event.key]) % buttons.length).focus();
    }
  }

  /** Scrolls to the options. Rolling and ending a turn need only their own button, which leaves room for the board. */
  scrollIntoView() {
    if (!HARMLESS.has(this.#menu.default)) this.node.scrollIntoView({ block: "nearest" });
    this.node.querySelector("[data-first]")?.scrollIntoView({ block: "nearest" });
    this.#cooldown.start(); // The options may have moved under a finger.
  }

  #showTop() {
    const entries = Map.groupBy(this.#options, (option) => option.group ?? option).values();
    const buttons = [...entries].map((members) => {
      const [first] = members;
      if (!first.group) return this.#optionButton(first, () => this.#showTop());
      const holdsDefault = members.some(({ id }) => id === this.#menu.default);
      const onclick = () => this.#showGroup(first.group);
      return el("button.option.opens", { type: "button", "data-first": holdsDefault, onclick }, textOf(first, "group"));
    });
    this.#show(null, null, numbered(buttons));
  }

  #showGroup(group) {
    const members = this.#options.filter((option) => option.group === group);
    const buttons = members.map((option) => this.#optionButton(option, () => this.#showGroup(group)));
    const back = button(["‹ ", msg("Back")], () => this.#showTop(), ".link");
    back.toggleAttribute("data-first");
    this.#show(group, back, [el("div.row.spread", el("h3", textOf(members[0], "group")), back), numbered(buttons)]);
  }

  #showForm(option, goBack) {
    const back = button(msg("Back"), goBack);
    this.#show(this.group, back, this.#form(option, back));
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

  #optionButton(option, goBack) {
    const opens = option.fields?.length > 0;
    return el(
      opens ? "button.option.opens" : "button.option",
      {
        type: "button",
        "data-option": option.id,
        "data-first": option.id === this.#menu.default,
        "data-cooldown": !opens && !HARMLESS.has(option.id),
        onclick: opens ? () => this.#showForm(option, goBack) : oneAtATime(() => this.#choose(option)),
      },
      labelWithColour(option, this.#session.board),
    );
  }

  #show(group, back, content) {
    this.group = group;
    this.#back = back;
    fill(this.node, content);
    this.#cooldown.start();
    this.node.querySelector("[data-first]")?.focus(); // Does nothing until the menu is on the page.
  }

  #choose(option, args) {
    toast(null);
    const choice = { type: "choose", menu: this.#menu.id, option: option.id, args };
    return this.#cooldown.lockFor(() => this.#session.act(choice));
  }
}

function numbered(buttons) {
  buttons.slice(0, 9).forEach((node, index) => {
    node.prepend(el("kbd", { "aria-hidden": "true" }, index + 1));
    node.setAttribute("aria-keyshortcuts", index + 1);
  });
  return el("div.options", buttons);
}
