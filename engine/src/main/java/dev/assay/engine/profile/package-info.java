/** What a column's values are like, and the types and rules that they suggest. */
@NullMarked
package dev.assay.engine.profile;

import org.jspecify.annotations.NullMarked;
