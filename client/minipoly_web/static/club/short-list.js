// A list that shows only its first rows until the user asks for the rest.

/** `shown` gives the rows to draw, with any that is `needed`; `showAll` lifts the limit and calls `draw`. */
export function shortList(most, draw) {
  return {
    shown: (rows, needed) => rows.filter((row, index) => index < most || needed(row)),
    showAll() {
      most = Infinity;
      draw();
    },
  };
}
