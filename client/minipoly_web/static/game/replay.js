// Steps through a game's record, on the same table as a live game.

import { getRecord, getRulesets } from "../net/api.js";
import { button, el, fill, pause } from "../page/dom.js";
import { masthead, showLoading, showProblem } from "../page/frame.js";
import { gameAddress } from "../page/places.js";
import { openRules } from "../table/rules.js";
import { Table } from "../table/table.js";
import { onShortcut } from "./keys.js";

const BEAT_MS = 600;
const UPDATES_IN_LOG = 40;

export async function showReplay(screen, code, signal) {
  showLoading(screen, `Fetching the record of game ${code}…`);
  const [rulesets, record] = await Promise.all([getRulesets(), getRecord(code)]);
  if (signal.aborted) return;
  const updates = record.updates.filter(({ state }) => state.status !== "waiting");
  if (!updates.length) return showProblem(screen, "This game has not started, so there is nothing to replay.");
  const ruleset = rulesets.find(({ id }) => id === record.game.ruleset);
  const replay = new Replay({ ...record, seat: null, title: ruleset.title }, updates, signal);
  const rules = button("Rules", () => openRules(ruleset, record.game.settings));
  const back = el("a.button", { href: gameAddress(code) }, "Leave the replay");
  document.title = `Replay of ${code} · minipoly`;
  fill(screen, masthead(`Replay of ${code}`, rules, back), replay.node);
}

class Replay {
  #updates;
  #table;
  #index = 0;
  #run = null; // Stands for the current spell of playing, so that an earlier one knows to stop.
  #caption = el("p");
  #play = button("Play", () => (this.#run ? this.#stop() : this.#playOn()), ".primary");
  #slider;

  constructor(terms, updates, signal) {
    this.#updates = updates;
    const oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.#slider = el("input", { type: "range", min: 0, max: updates.length - 1, "aria-label": "Step", oninput });
    const step = (by) => () => this.#seek(this.#index + by);
    const controls = el("div.row.even", {}, button("Back", step(-1)), this.#play, button("Next", step(1)));
    const desk = el(
      "section.desk.card",
      { "aria-label": "Replay" },
      el("h2", {}, "Replay"),
      this.#caption,
      this.#slider,
      controls,
    );
    this.#table = new Table(terms, desk);
    this.node = this.#table.node;
    onShortcut(signal, ({ key }) => ({ ArrowLeft: step(-1), ArrowRight: step(1) })[key]?.());
    signal.addEventListener("abort", () => this.#stop());
    this.#show(0);
  }

  #seek(index) {
    this.#stop();
    if (this.#updates[index]) this.#show(index);
  }

  #show(index) {
    const isNext = index === this.#index + 1;
    this.#index = this.#slider.value = index;
    const { state } = this.#updates[index];
    this.#caption.textContent = `Step ${index + 1} of ${this.#updates.length}. ${state.result?.text ?? ""}`;
    if (isNext) return this.#table.perform(this.#updates[index]);
    const recent = this.#updates.slice(Math.max(0, index - UPDATES_IN_LOG), index + 1);
    return this.#table.reset({ state, events: recent.flatMap(({ events }) => events) });
  }

  async #playOn() {
    const run = (this.#run = Symbol());
    this.#play.textContent = "Pause";
    if (!this.#updates[this.#index + 1]) this.#show(0);
    while (this.#run === run && this.#updates[this.#index + 1]) {
      await this.#show(this.#index + 1);
      await pause(BEAT_MS);
    }
    if (this.#run === run) this.#stop();
  }

  #stop() {
    this.#run = null;
    this.#play.textContent = "Play";
  }
}
