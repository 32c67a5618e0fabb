/** Reads tables and queries over JDBC. No driver is loaded before a connection is opened. */
@NullMarked
package dev.assay.engine.database;

import org.jspecify.annotations.NullMarked;
