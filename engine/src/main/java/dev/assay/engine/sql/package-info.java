/** SQL as values: quoting, typed expressions and parsed contract SQL. Nothing here runs a query. */
@NullMarked
package dev.assay.engine.sql;

import org.jspecify.annotations.NullMarked;
