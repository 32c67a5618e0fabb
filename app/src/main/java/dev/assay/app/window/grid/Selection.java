package dev.assay.app.window.grid;

/** A block of cells, from where it was begun to the cell that the keyboard moves. */
record Selection(long anchorRow, int anchorColumn, long row, int column) {
  static Selection of(long row, int column) {
    return new Selection(row, column, row, column);
  }

  Selection movedTo(long newRow, int newColumn, boolean extend) {
    return extend
        ? new Selection(anchorRow, anchorColumn, newRow, newColumn)
        : of(newRow, newColumn);
  }

  long firstRow() {
    return Math.min(anchorRow, row);
  }

  long lastRow() {
    return Math.max(anchorRow, row);
  }

  int firstColumn() {
    return Math.min(anchorColumn, column);
  }

  int lastColumn() {
    return Math.max(anchorColumn, column);
  }

  boolean contains(long someRow, int someColumn) {
    return firstRow() <= someRow
        && someRow <= lastRow()
        && firstColumn() <= someColumn
        && someColumn <= lastColumn();
  }
}
