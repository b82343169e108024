// A club as this browser knows it: its latest page, and the requests that are made in the user's name.

import { Refusal, request, requestWithRetries } from "../net/api.js";
import { randomKey, tokensIn } from "../net/seats.js";
import { msg } from "../page/i18n.js";
import { saveClub, savePreferences, savedClub, savedClubs } from "../page/saved.js";

const POLL_MS = 2000;

/** It sends the event `change` whenever it has a new `page`. */
export class Club extends EventTarget {
  page = null;
  season = null; // The one on show, unless that is the current one.
  #requests = 0;
  #isOrganising = false;

  constructor(code) {
    super();
    this.code = code;
  }

  /** A new link to a club that is saved here shows whose it is only by the club's `id`, and so takes two requests. */
  static async open(code) {
    const club = new Club(code);
    const known = savedClubs().find((each) => each.code === code);
    club.page = await requestWithRetries(club.path(), { token: known?.token });
    if (club.token === known?.token) club.#remember();
    else await club.refresh();
    return club;
  }

  get saved() {
    return savedClub(this.page.id);
  }

  get token() {
    return this.saved?.token;
  }

  get isKnown() {
    return knows(this.page.you);
  }

  path(rest = "") {
    return `clubs/${encodeURIComponent(this.code)}${rest}`;
  }

  /** A reply that a later request has overtaken is dropped: it may be for another token, season or link. */
  async refresh() {
    const [mine, token] = [++this.#requests, this.token];
    const reply = await request(this.path(`?season=${this.season ?? ""}`), { token }).catch(refusalOnly);
    if (mine !== this.#requests || token !== this.token) return;
    if (reply instanceof Refusal) throw reply;
    this.#take(reply);
  }

  /** Refreshes until `signal` aborts, while the tab is in view. `report` gets each Refusal, and null after a success. */
  follow(signal, report, pause = POLL_MS) {
    let busy = false;
    const poll = async () => {
      if (busy || this.#isOrganising || document.hidden) return;
      busy = true;
      const refusal = await this.refresh().then(() => null, refusalOnly);
      busy = refusal?.code === "unknown_club"; // That link will never work again.
      report(refusal);
    };
    const timer = setInterval(poll, pause);
    document.addEventListener("visibilitychange", poll, { signal });
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async organise(action) {
    this.#requests++;
    this.#isOrganising = true;
    const sent = request(this.path("/actions"), { body: action, token: this.token });
    const page = await sent.finally(() => (this.#isOrganising = false));
    this.code = page.url.split("/").at(-1);
    this.season = null;
    this.#take(page);
  }

  /** The token is saved before it is sent, so a lost reply cannot leave a member whom nobody can be. */
  async join(name) {
    const token = this.page.you.organiser || this.saved?.joining ? this.token : randomKey();
    this.#save({ token, you: null, joining: true });
    await requestWithRetries(this.path("/members"), { body: { name, token } });
    savePreferences({ name });
    await this.refresh();
  }

  /** Asks to be that member again. While the organiser has yet to answer, the request is in `saved.asking`. */
  async askToReturn(member, token = this.page.you.organiser ? this.token : randomKey()) {
    this.#save({ token, you: null, asking: this.saved?.asking });
    try {
      const reply = await requestWithRetries(this.path("/requests"), { body: { member, token } });
      if (token === this.token) this.#save({ token, you: null, asking: reply.code && reply });
    } catch (error) {
      if (token === this.token) this.#save({ token, you: null });
      throw error;
    }
    await this.refresh();
  }

  /** Whose a typed key is, as `{token, you}`. Nothing is saved. */
  async check(typed) {
    for (const token of tokensIn(typed)) {
      const { you } = await request(this.path(), { token });
      if (knows(you)) return { token, you };
    }
    throw new Refusal("bad_token", msg("That key fits nobody in this club."), "token");
  }

  signIn({ token, you }) {
    this.#save({ token, you });
    return this.refresh();
  }

  #take(page) {
    this.page = page;
    this.#remember();
    this.dispatchEvent(new Event("change"));
  }

  #remember() {
    if (this.isKnown) this.#save({ token: this.token, you: this.page.you });
    else if (this.saved) this.#save({ ...this.saved, you: null });
  }

  #save(fields) {
    const { id, name } = this.page;
    saveClub({ ...fields, id, name, code: this.code });
  }
}

const knows = (you) => you.member !== null || you.organiser;

function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
