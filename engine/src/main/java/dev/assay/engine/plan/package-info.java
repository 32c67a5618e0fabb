/** What a contract asks for, stage by stage, before any data is looked at. */
@NullMarked
package dev.assay.engine.plan;

import org.jspecify.annotations.NullMarked;
