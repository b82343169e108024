// Where things lie on a board's grid.

const LONG_SIDE = 8; // From this many squares a side, the outer squares are deep and narrow, like cards.
const DEEP = 1.75;

export class Geometry {
  constructor({ rows, columns }) {
    const depth = Math.max(rows, columns) >= LONG_SIDE ? DEEP : 1;
    const tracks = (count) => Array.from({ length: count }, (_, index) => (index % (count - 1) ? 1 : depth));
    this.rows = tracks(rows);
    this.columns = tracks(columns);
  }

  /** The CSS variables that lay the board out. */
  get style() {
    const template = (tracks) => tracks.map((size) => `minmax(0, ${size}fr)`).join(" ");
    return {
      "--rows": template(this.rows),
      "--columns": template(this.columns),
      "--across": sum(this.columns),
      "--down": sum(this.rows),
    };
  }

  side({ row, column }) {
    const level = row === 0 ? "top" : row === this.rows.length - 1 ? "bottom" : null;
    const upright = column === 0 ? "left" : column === this.columns.length - 1 ? "right" : null;
    return level && upright ? "corner" : (level ?? upright ?? "corner");
  }

  /** A square's box, in percent of the board. */
  box({ row, column }) {
    const [left, width] = span(this.columns, column);
    const [top, height] = span(this.rows, row);
    return { left, top, width, height };
  }

  /** How many abreast `count` pieces stand on a square, so that they overlap least. */
  abreast({ row, column }, count) {
    const ideal = Math.sqrt((count * this.columns[column]) / this.rows[row]);
    return Math.min(count, Math.max(1, Math.round(ideal + 0.1)));
  }
}

function sum(sizes) {
  return sizes.reduce((total, size) => total + size, 0);
}

function span(tracks, index) {
  const percent = 100 / sum(tracks);
  return [sum(tracks.slice(0, index)) * percent, tracks[index] * percent];
}
