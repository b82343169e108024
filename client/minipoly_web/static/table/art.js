// The small drawings: players' pieces, squares' emblems, buildings and dice. All are on a 24 by 24 grid.

import { el, svg } from "../page/dom.js";

// A seat has a shape as well as a colour, so nothing depends on colour alone. Both are the same as in a terminal.
const SHAPES = Object.values({
  "●": "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0z",
  "▲": "M12 3.5l8 14.5H4z",
  "■": "M6 6h12v12H6z",
  "◆": "M12 3l8 9-8 9-8-9z",
  "★": "M12 3l2.7 5.9 6.4.7-4.8 4.4 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3-4.8-4.4 6.4-.7z",
  "♥": "M12 20.5L5 13a4.6 4.6 0 1 1 7-5.7A4.6 4.6 0 1 1 19 13z",
  "♣": "M9.7 10.2a3.9 3.9 0 1 1 4.6 0 3.9 3.9 0 1 1-1.6 5L14.5 21h-5l1.8-5.8a3.9 3.9 0 1 1-1.6-5z",
  "♠": "M12 2.5l6.6 8a4 4 0 0 1-5.8 5.4l1.7 5.1h-5l1.7-5.1a4 4 0 0 1-5.8-5.4z",
});

const EMBLEMS = {
  street: "M2.5 12L12 4l9.5 8M5.5 10v10h13V10M10 20v-6h4v6M16 7V4.5h2V9",
  go: "M3 9.5h10V5l8 7-8 7v-4.5H3z",
  jail: "M4 4h16v16H4zM9.3 4v16M14.7 4v16",
  go_to_jail: "M6 11h12v10H6zM8.5 11V7a3.5 3.5 0 0 1 7 0v4M12 15v2.5",
  free_parking: "M4 4h16v16H4zM10 17V7.5h3a2.7 2.7 0 0 1 0 5.5h-3",
  chance: "M7.5 8a4.5 4.5 0 1 1 6.7 3.9C12.8 12.7 12 13.5 12 15.5M12 19.5v.5",
  chest: "M3 19v-9a4 4 0 0 1 4-4h10a4 4 0 0 1 4 4v9zM3 12h7M14 12h7M10 10.5h4V15h-4z",
  tax: "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5",
  bonus: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7.5v9M7.5 12h9",
  railroad: "M6 17V6a3 3 0 0 1 3-3h6a3 3 0 0 1 3 3v11zM6 10h12M9 13.5h.1M15 13.5h.1M9 17l-2.5 4M15 17l2.5 4",
  utility: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 20.5h4",
};

const HOUSE = "M12 2l11 10h-3v10H4V12H1z";
const HOTEL = "M1 1h22v22h-8v-8H9v8H1z";
export const HOTEL_LEVEL = 5;

// Which of the nine places on a die's face have a pip.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function drawing(name, ...parts) {
  return svg(`svg.${name}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, parts);
}

/** The attributes that give an element a seat's colours. */
export function seatColours(seat) {
  return { "data-seat": seat % SHAPES.length };
}

export function shape(seat) {
  return drawing("shape", svg("path", { d: SHAPES[seat % SHAPES.length] }));
}

export function piece(seat) {
  return el("span.piece", seatColours(seat), shape(seat));
}

export function colourChip({ name, colour }, mortgaged = false) {
  return el(mortgaged ? "i.chip.mortgaged" : "i.chip", {
    title: name,
    "aria-hidden": "true",
    style: { "--colour": colour },
  });
}

/** Null for a kind of square that has none. */
export function emblem(kind) {
  return Object.hasOwn(EMBLEMS, kind) ? drawing("emblem", svg("path", { d: EMBLEMS[kind] })) : null;
}

export function buildings(level) {
  if (level >= HOTEL_LEVEL) return drawing("hotel", svg("path", { d: HOTEL }));
  const houses = Array.from({ length: level }, () => drawing("house", svg("path", { d: HOUSE })));
  return [houses, level > 0 && el("b.count", level)]; // A small square shows one house, and how many there are.
}

export function die(value) {
  const pip = (place) => svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.1 });
  const face = PIPS[value - 1]?.map(pip) ?? svg("text", { x: 12, y: 16 }, String(value));
  return drawing("die", svg("rect", { width: 24, height: 24, rx: 5 }), face);
}
