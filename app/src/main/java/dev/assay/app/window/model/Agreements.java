package dev.assay.app.window.model;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Tone;
import dev.assay.engine.core.Keys;
import dev.assay.engine.trust.Access;
import dev.assay.engine.trust.Consent;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The connections and scripts that the user has agreed to in one tab, and the asking for more. */
public final class Agreements implements Consent {
  private static final String TOPIC = "consent ";

  private final Document document;
  private final Notices notices;
  private final Settings settings;
  private final Set<String> agreed = ConcurrentHashMap.newKeySet();
  private final IntegerProperty changes = new SimpleIntegerProperty();

  Agreements(Document document, Notices notices, Actions actions, Settings settings) {
    this.document = document;
    this.notices = notices;
    this.settings = settings;
    agreed.addAll(settings.lines(setting()));
    actions.on(Action.WITHDRAW_CONSENT, this::withdraw, changes.map(_ -> !agreed.isEmpty()));
  }

  @Override
  public boolean covers(Access access) {
    return agreed.contains(access.key());
  }

  /** Shows a notice for each of these, and for no other. */
  public void ask(List<Access> withheld) {
    List<String> topics = withheld.stream().map(access -> TOPIC + access.key()).toList();
    notices
        .shown()
        .removeIf(notice -> notice.topic().startsWith(TOPIC) && !topics.contains(notice.topic()));
    withheld.stream()
        .filter(access -> !covers(access) && !notices.has(TOPIC + access.key()))
        .forEach(this::ask);
  }

  ObservableValue<Number> changes() {
    return changes;
  }

  private void ask(Access access) {
    String topic = TOPIC + access.key();
    String wish = "This contract wants to " + access.deed() + ".";
    switch (access.kind()) {
      case CONNECTION ->
          notices.post(
              topic,
              Tone.WARNING,
              wish,
              new Choice("Connect", () -> agree(access)),
              new Choice("Always for this file", () -> remember(access)));
      case SCRIPT ->
          notices.post(
              topic,
              Tone.WARNING,
              wish + " A script can do whatever you can do on this computer.",
              new Choice("Run the script", () -> agree(access)));
    }
  }

  private void remember(Access access) {
    settings.putLines(
        setting(),
        Stream.concat(settings.lines(setting()).stream(), Stream.of(access.key())).toList());
    agree(access);
  }

  private void agree(Access access) {
    agreed.add(access.key());
    changes.set(changes.get() + 1);
  }

  private void withdraw() {
    agreed.clear();
    settings.putLines(setting(), List.of());
    changes.set(changes.get() + 1);
  }

  // Kept with the user's settings: a mark beside the contract would be passed around with it.
  private String setting() {
    return "agreed." + Keys.of(document.path().get().toAbsolutePath());
  }
}
