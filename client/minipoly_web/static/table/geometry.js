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

  /**
   * The CSS variables that place a piece: number `index` of the `count` on a square, which overlap as little as can be.
   * On a narrow card they keep clear of the rent, and close up instead.
   */
  pieceStyle({ row, column }, index, count) {
    const shape = this.columns[column] / this.rows[row];
    const squarest = Math.min(count, Math.round(Math.sqrt(count) + 0.1));
    const abreast = shape > 1 ? count : shape < 1 ? Math.ceil(count / 2) : squarest;
    const spacing = shape === 1 ? 1 : Math.min(1, shape / (abreast - 1));
    return {
      "--x": centre(this.columns, column),
      "--y": centre(this.rows, row),
      // From the square's centre, in pieces.
      "--right": ((index % abreast) - (abreast - 1) / 2) * spacing,
      "--below": Math.floor(index / abreast) - (Math.ceil(count / abreast) - 1) / 2,
      "--scale": count > 4 ? 0.82 : 1,
      "--lying": Number(shape > 1),
      "--square": Number(shape === 1),
    };
  }
}

function sum(sizes) {
  return sizes.reduce((total, size) => total + size, 0);
}

function centre(tracks, index) {
  return `${((sum(tracks.slice(0, index)) + tracks[index] / 2) * 100) / sum(tracks)}%`;
}
