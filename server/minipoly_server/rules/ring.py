"""Where the squares of a board lie on its grid."""


def ring(rows: int, columns: int, *, clockwise: bool) -> list[tuple[int, int]]:
    """The (row, column) of each cell round the edge, starting at the bottom left. Row 0 is the top."""
    bottom, right = rows - 1, columns - 1
    cells = [
        *((row, 0) for row in range(bottom, 0, -1)),
        *((0, column) for column in range(right)),
        *((row, right) for row in range(bottom)),
        *((bottom, column) for column in range(right, 0, -1)),
    ]
    return cells if clockwise else [cells[0], *reversed(cells[1:])]


def grid_for(count: int) -> tuple[int, int]:
    """The (rows, columns) of the squarest ring that holds so many squares. An odd count leaves one cell empty."""
    rows_and_columns = (count + 1) // 2 + 2
    rows = rows_and_columns // 2
    return rows, rows_and_columns - rows
