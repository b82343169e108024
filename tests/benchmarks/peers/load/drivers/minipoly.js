import { fail } from "../failure.js";
import { openSocket } from "../socket.js";

const NAMES = ["Ada", "Bo", "Cy", "Di"];
const SPARE_CASH = 200;
const SETTINGS = {
  ten: { round_limit: 10000 },
  classic: { round_limit: 40, dealt_properties: 3, live: true },
};

/** Given several servers, neighbouring players connect to different ones. */
export async function createRoom(addresses, players, ruleset) {
  const servers = addresses.split(",");
  const games = `${servers[0]}/api/v1/games`;
  const seats = Array(players).fill("human");
  const { code } = await post(`http://${games}`, { ruleset, seats, settings: SETTINGS[ruleset], turn_seconds: 0 });
  const tokens = new Map();
  for (const name of NAMES.slice(0, players)) {
    const { seat, token } = await post(`http://${games}/${code}/players`, { name });
    tokens.set(seat, token);
  }
  return (seat, onUpdate) => connect(socketUrl(servers[seat % servers.length], code), tokens.get(seat), onUpdate);
}

export const watch = (address, code) => connect(socketUrl(address, code), undefined, () => {});

const socketUrl = (address, code) => `ws://${address}/api/v1/games/${code}/ws`;

async function connect(url, token, onUpdate) {
  let state;
  let ready;
  const snapshot = new Promise((resolve) => (ready = resolve));
  const socket = await openSocket(url, (message) => {
    if (message.type === "error") fail(`${url}: ${message.code}: ${message.message}`);
    if (message.type === "snapshot") {
      state = message.state;
      ready();
    } else if (message.type === "update") {
      state = message.state;
      if (message.events[0]?.kind === "choice") onUpdate(); // Chat, say, is an update but no move.
      if (state.status === "finished") socket.close();
    }
  });
  socket.send({ type: "hello", token, controls: true });
  await snapshot;
  return {
    nextSeat: () => (state.status === "finished" ? null : state.menu.seat),
    move: () => socket.send({ type: "choose", menu: state.menu.id, option: choice(state).id }),
  };
}

/** The first option, except that it builds with spare cash, and bids no more than the list price. */
function choice({ menu, players }) {
  if (menu.kind === "auction" && menu.facts.least > menu.facts.price) return { id: "pass" };
  const spare = players[menu.seat].cash - SPARE_CASH;
  return menu.options.find((each) => each.id.startsWith("build:") && each.cost <= spare) ?? menu.options[0];
}

async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) fail(`POST ${url}: ${response.status} ${await response.text()}`);
  return response.json();
}
