/** The kinds of rule. Each is its keys, an example and the SQL that it stands for, in one place. */
@NullMarked
package dev.assay.engine.rules;

import org.jspecify.annotations.NullMarked;
