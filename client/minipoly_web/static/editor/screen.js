// The board editor. It edits a board file's keys and values, and the server checks and draws them after each change.

import { FROM_EDITOR } from "../home/board-file.js";
import { Refusal, getRulesets } from "../net/api.js";
import { checkDocument, checkOffered } from "../net/boards.js";
import { button, el, fill } from "../page/dom.js";
import { explain, oneAtATime, toast } from "../page/feedback.js";
import { msg, textOf, tr } from "../page/i18n.js";
import { pageHeader, showLoading } from "../page/layout.js";
import { ROOT } from "../page/navigation.js";
import { saveBoard, saveDrawnBoard, savedBoard, savedDrawnBoard } from "../page/saved.js";
import { boardView } from "../table/board.js";
import { cardList } from "./cards.js";
import { download, editable, startingPoints } from "./files.js";
import { withLabels } from "./labels.js";
import { squareForm } from "./square.js";
import { wholeBoardForm } from "./whole-board.js";

const TYPING_PAUSE_MS = 350;
const TABS = { square: msg("Square"), cards: msg("Cards"), board: msg("Board"), open: msg("Open") };

export async function showEditor(screen) {
  document.title = tr("Board editor");
  showLoading(screen, msg("Waiting for the server…"));
  const ruleset = (await getRulesets()).find((each) => each.takes_board);
  const editor = new Editor(ruleset, savedBoard() ?? editable(await checkOffered(ruleset)));
  const tools = [
    button(
      msg("Save the file"),
      oneAtATime(() => editor.save()),
    ),
    button(
      msg("Play it"),
      oneAtATime(() => editor.play()),
    ),
  ];
  fill(screen, pageHeader(msg("Board editor"), tools), editor.node);
}

class Editor {
  #ruleset;
  #file;
  #position = 1;
  #view = null; // The last board that could be drawn.
  #checked; // The file as it was last sent to be checked, in JSON.
  #timer;
  #preview = el("div.preview");
  #verdict = el("p.verdict", { role: "status", tabindex: 0 });
  #tabs = el("div.tabs");
  #form = el("div.sheet-form", { oninput: () => this.#changed() });

  node = el("main.editor", this.#preview, el("section.card", this.#verdict, this.#tabs, this.#form));

  constructor(ruleset, file) {
    [this.#ruleset, this.#file] = [ruleset, file];
    this.#checked = JSON.stringify(file);
    this.#showSquare(this.#position);
    this.#check().then(() => this.#view ?? this.#drawEarlier());
  }

  /** A board with mistakes is saved too, so that no work is lost. */
  async save() {
    download((await checkDocument(this.#ruleset, this.#file)).toml, this.#file.title);
  }

  async play() {
    const { problem } = await checkDocument(this.#ruleset, this.#file);
    if (problem) return toast(withLabels(textOf(problem, "message")));
    if (!saveBoard(this.#file)) return toast(msg("This browser stores nothing, so save the file to keep your work."));
    location.assign(new URL(`?board=${FROM_EDITOR}`, ROOT));
  }

  #showSquare(position) {
    this.#position = Math.min(position, this.#file.squares.length - 1);
    this.#show(
      "square",
      squareForm(this.#file, this.#position, (other) => this.#showSquare(other)),
    );
    this.#markSquare();
  }

  #showCards(open) {
    this.#show(
      "cards",
      cardList(this.#file, open, (card) => this.#showCards(card)),
    );
    this.#form.querySelector(".open")?.parentNode.scrollIntoView({ block: "nearest" });
  }

  #showBoard() {
    this.#show(
      "board",
      wholeBoardForm(this.#file, () => this.#showBoard()),
    );
  }

  #showStartingPoints() {
    const replace = (file) => {
      this.#file = file;
      toast();
      this.#showSquare(1);
    };
    this.#show("open", startingPoints(this.#ruleset, replace));
  }

  #show(tab, form) {
    const open = {
      square: () => this.#showSquare(this.#position),
      cards: () => this.#showCards(null),
      board: () => this.#showBoard(),
      open: () => this.#showStartingPoints(),
    };
    const entry = ([id, label]) =>
      el("button", { type: "button", "aria-pressed": String(id === tab), onclick: open[id] }, label);
    const hadFocus = this.#form.parentNode.contains(document.activeElement);
    if (tab !== "cards") this.#form.scrollTop = 0;
    fill(this.#tabs, Object.entries(TABS).map(entry));
    fill(this.#form, form);
    if (hadFocus) this.#tabs.querySelector("[aria-pressed=true]").focus();
    this.#changed();
  }

  #changed() {
    const json = JSON.stringify(this.#file);
    if (json === this.#checked) return;
    this.#checked = json;
    if (!saveBoard(this.#file)) toast(msg("This browser stores nothing, so save the file to keep your work."));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), TYPING_PAUSE_MS);
  }

  async #check() {
    const sent = this.#checked;
    const { board, problem, error } = await checkDocument(this.#ruleset, this.#file).catch((cause) => ({
      error: cause,
    }));
    if (sent !== this.#checked) return;
    const mistake = error ?? (problem && Refusal.received(problem));
    fill(this.#verdict, mistake ? withLabels(explain(mistake)) : msg("Ready to play. Press a square to change it."));
    this.#verdict.classList.toggle("problem", Boolean(mistake));
    this.#preview.classList.toggle("outdated", Boolean(mistake));
    if (!board) return;
    saveDrawnBoard(this.#file);
    this.#draw(board);
  }

  /** After a reload, a board that has a mistake is drawn as it last was without one. */
  async #drawEarlier() {
    const earlier = savedDrawnBoard() && (await checkDocument(this.#ruleset, savedDrawnBoard()).catch(() => null));
    if (earlier?.board && !this.#view) this.#draw(earlier.board);
  }

  #draw(board) {
    this.#view = boardView(board, textOf(this.#ruleset, "title"), ({ position }) => this.#showSquare(position));
    fill(this.#preview, this.#view.node);
    this.#markSquare();
  }

  #markSquare() {
    this.#view?.draw({ players: [], deeds: [], panel: {} }, { picked: this.#position });
  }
}
