/** What is on record about each target, and the one way in which stored files change. */
@NullMarked
package dev.assay.engine.ledger;

import org.jspecify.annotations.NullMarked;
