package dev.assay.engine.intake;

import java.io.IOException;

/** The records of a delimited file or a sheet, in order. */
interface Rows {
  /** Fills {@code cells} with the next record, and tells whether there was one. */
  boolean next(Cells cells) throws IOException;

  /** How far into the file reading has come. */
  long bytesRead() throws IOException;
}
