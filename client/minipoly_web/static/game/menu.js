// The visitor's own menu: options, groups of options, and options with fields.

import { el, fill } from "../page/dom.js";
import { clearToast, toast } from "../page/notices.js";
import { fieldsForm, isAnswerable, swatch } from "./fields.js";
import { Guard } from "./guard.js";

// The protocol's ids for choices that cost nothing, which may be made as fast as one likes.
const HARMLESS = new Set(["roll", "end"]);
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

export class MenuView {
  #session;
  #menu;
  #options;
  #body = el("div");
  #problem = el("p.problem", { role: "alert" });
  #guard = new Guard(() => this.#showReadiness());
  #back = null;
  #sent = false;

  /** The group that is open, if any. */
  group = null;

  node = el("div.menu", { onkeydown: (event) => this.#ignoreIfHeld(event) }, this.#body, this.#problem);

  /** Starts in `group` if the menu has it, so that several houses in a row take one press each. */
  constructor(session, menu, group) {
    this.#session = session;
    this.#menu = menu;
    this.#options = menu.options.filter(isAnswerable);
    this.node.addEventListener("click", (click) => this.#stopIfAccidental(click), { capture: true });
    const [first, ...others] = this.#options.filter(({ id }) => id !== menu.default);
    if (group && this.#options.some((option) => option.group === group)) this.#showGroup(group);
    else if (first?.fields?.length && !others.length) this.#showOnlyForm(first);
    else this.#showTop();
  }

  /** A key from anywhere on the page that is not a field. */
  press(event) {
    if (this.#body.querySelector("form")) return;
    const buttons = [...this.#body.querySelectorAll("button")];
    const focused = buttons.indexOf(document.activeElement);
    const isAimless = event.target === document.body || event.target.contains(this.node);
    if (/^[1-9]$/.test(event.key)) {
      event.preventDefault(); // Or the digit would be typed into the field that it opens.
      if (!this.#ignoreIfHeld(event)) this.#body.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
    } else if (event.key === "Escape") {
      this.#back?.();
    } else if (event.key === "Enter" && isAimless) {
      event.preventDefault();
      if (!event.repeat) this.#body.querySelector("[data-first]:not([data-guarded])")?.click();
    } else if (ARROWS[event.key] && (focused >= 0 || isAimless)) {
      event.preventDefault();
      buttons.at((focused + ARROWS[event.key]) % buttons.length).focus();
    }
  }

  /** The server did not take the choice. What was filled in stays, to be mended. */
  refused(message) {
    this.#sent = false;
    this.#problem.textContent = message;
    this.#showReadiness();
  }

  /** Scrolls to the options. Rolling and ending a turn need only their own button, which leaves room for the board. */
  reveal() {
    if (!HARMLESS.has(this.#menu.default)) this.node.scrollIntoView({ block: "nearest" });
    this.#body.querySelector("[data-first]")?.scrollIntoView({ block: "nearest" });
  }

  // Every way of choosing ends in a click: a number, Enter on a button, and Enter in a form.
  #stopIfAccidental(click) {
    const button = click.target.closest("button");
    if (!button || this.#sent) return;
    const isGuarded = "guarded" in button.dataset;
    const endsDoubleClick = click.detail === 2;
    if (isGuarded ? this.#guard.admits(click) : !endsDoubleClick) return;
    click.preventDefault();
    click.stopPropagation();
    if (!endsDoubleClick) toast("Too quick: that may have been meant for the last menu. Press it again.");
  }

  #ignoreIfHeld(event) {
    if (!event.repeat || !/^([1-9 ]|Enter)$/.test(event.key)) return false;
    event.preventDefault();
    this.#guard.shut();
    return true;
  }

  #showTop() {
    const groups = new Set();
    const buttons = this.#options.flatMap((option) => {
      if (!option.group) return this.#optionButton(option, () => this.#showTop());
      if (groups.has(option.group)) return [];
      groups.add(option.group);
      const holdsDefault = this.#options.some(({ id, group }) => group === option.group && id === this.#menu.default);
      const onclick = () => this.#showGroup(option.group);
      return el("button.option.opens", { type: "button", "data-first": holdsDefault, onclick }, option.group);
    });
    this.#show(null, null, numbered(buttons));
  }

  #showGroup(group) {
    const back = () => this.#showTop();
    const members = this.#options.filter((option) => option.group === group);
    const buttons = members.map((option) => this.#optionButton(option, () => this.#showGroup(group)));
    const leave = el("button.link", { type: "button", "data-first": true, onclick: back }, "‹ Back");
    this.#show(group, back, [el("div.row.spread", {}, el("h3", {}, group), leave), numbered(buttons)]);
  }

  #showForm(option, back) {
    const leave = el("button", { type: "button", onclick: back }, "Back");
    this.#show(this.group, back, this.#form(option, leave));
  }

  /** A menu that is one form and a way out needs no list in front of its form. */
  #showOnlyForm(option) {
    const safe = this.#options.find(({ id }) => id === this.#menu.default);
    const leave = el("button", { type: "button", "data-guarded": true, onclick: () => this.#choose(safe) }, safe.label);
    this.#show(null, null, this.#form(option, leave));
  }

  #form(option, leave) {
    const form = fieldsForm(option, this.#session.board, leave, (args) => this.#choose(option, args));
    form.addEventListener("keydown", (event) => event.key === "Escape" && this.#back?.());
    return form;
  }

  #optionButton(option, back) {
    const opens = option.fields?.length > 0;
    return el(
      opens ? "button.option.opens" : "button.option",
      {
        type: "button",
        "data-option": option.id,
        "data-first": option.id === this.#menu.default,
        "data-guarded": !opens && !HARMLESS.has(option.id),
        onclick: () => (opens ? this.#showForm(option, back) : this.#choose(option)),
      },
      el("span", {}, option.label),
      swatch(option.label, this.#session.board),
    );
  }

  #show(group, back, content) {
    if (this.#sent) return;
    this.group = group;
    this.#back = back;
    this.#problem.textContent = "";
    fill(this.#body, content);
    this.#guard.shut();
    this.#body.querySelector("[data-first]")?.focus(); // Does nothing until the menu is on the page.
  }

  #choose(option, args) {
    if (this.#sent) return;
    this.#sent = true;
    clearToast();
    this.#problem.textContent = "";
    this.#showReadiness();
    this.#session.line.choose(this.#menu.id, option.id, args);
  }

  // Not `disabled`, which would throw the focus away.
  #showReadiness() {
    for (const button of this.#body.querySelectorAll("button")) {
      button.ariaDisabled = this.#sent || (this.#guard.isShut && "guarded" in button.dataset);
    }
  }
}

function numbered(buttons) {
  buttons.slice(0, 9).forEach((button, index) => {
    button.prepend(el("kbd", { "aria-hidden": "true" }, index + 1));
    button.setAttribute("aria-keyshortcuts", index + 1);
  });
  return el("div.options", {}, buttons);
}
