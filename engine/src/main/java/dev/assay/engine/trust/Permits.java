package dev.assay.engine.trust;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Answers for one plan whether something may be done, and notes what had to wait. */
public final class Permits {
  private final Consent consent;
  private final Map<String, Access> withheld = new LinkedHashMap<>();
  private Secrets secrets;

  public Permits(Consent consent, Map<String, String> variables) {
    this.consent = consent;
    secrets = Secrets.in(variables);
  }

  /** Where the answer is no, the window will ask its user. */
  public synchronized boolean allow(Access access) {
    boolean agreed = consent.covers(access);
    if (!agreed) {
      withheld.putIfAbsent(access.key(), access);
    }
    return agreed;
  }

  /** Permits that also let any script run. */
  public Permits andScripts() {
    Permits wider =
        new Permits(
            access -> access.kind() == Access.Kind.SCRIPT || consent.covers(access), Map.of());
    wider.secrets = secrets();
    return wider;
  }

  public synchronized List<Access> withheld() {
    return List.copyOf(withheld.values());
  }

  public synchronized void keepSecret(String value) {
    secrets = secrets.and(List.of(value));
  }

  public synchronized Secrets secrets() {
    return secrets;
  }
}
