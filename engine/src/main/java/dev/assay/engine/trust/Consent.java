package dev.assay.engine.trust;

/** What the user has agreed to. It is asked on any thread. */
@FunctionalInterface
public interface Consent {
  /** Whoever types a command means the contract to be carried out. */
  Consent GIVEN = _ -> true;

  boolean covers(Access access);
}
