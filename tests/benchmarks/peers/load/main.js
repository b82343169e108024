// The load generator. Usage: node main.js DRIVER HOST:PORT[,HOST:PORT]
// Reads one JSON command a line, and answers each with one JSON line when the server has nothing left to do.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Room } from "./room.js";

const OPENING_AT_ONCE = 10;
const MAX_MOVES = 2_000_000;

const [driverName, address] = process.argv.slice(2);
const driver = await import(`./drivers/${driverName}.js`);
const rooms = [];

async function open({ count, ...kind }) {
  for (let left = count; left > 0; left -= OPENING_AT_ONCE) {
    const batch = Array.from({ length: Math.min(left, OPENING_AT_ONCE) }, () => new Room(driver, address, kind));
    await Promise.all(batch.map((room) => room.open()));
    rooms.push(...batch);
  }
  return { rooms: rooms.length };
}

async function watch({ code, count }) {
  for (let index = 0; index < count; index++) await driver.watch(address, code);
  return {};
}

async function play({ seconds, every }) {
  const start = performance.now();
  const latencies = [];
  let messages = 0;
  const playRoom = async (room, index) => {
    for (let due = (every * index) / rooms.length; latencies.length < MAX_MOVES; due += every) {
      if (every && due < seconds) await sleep(Math.max(0, start + due * 1000 - performance.now()));
      if (due >= seconds || performance.now() - start >= seconds * 1000) return;
      latencies.push(await room.playMove());
      messages += room.size;
    }
  };
  await Promise.all(rooms.map(playRoom));
  const elapsed = (performance.now() - start) / 1000;
  const sorted = Float64Array.from(latencies).sort();
  const percentile = (share) => sorted[Math.ceil(sorted.length * share) - 1];
  return { seconds: elapsed, moves: sorted.length, messages, p50_ms: percentile(0.5), p99_ms: percentile(0.99) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...args } = JSON.parse(line);
  console.log(JSON.stringify(await { open, watch, play }[command](args)));
}
process.exit(0); // The open sockets would keep us alive.
