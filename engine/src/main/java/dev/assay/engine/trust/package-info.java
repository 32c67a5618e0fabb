/** What a contract may do only with its user's consent, and what must never be shown. */
@NullMarked
package dev.assay.engine.trust;

import org.jspecify.annotations.NullMarked;
