package dev.assay.app.window.model;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Tone;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Messages that stay above a tab's panes until they are dealt with, one for each topic. */
public final class Notices {
  /** A message, with what the user may do about it. */
  public record Notice(String topic, Tone tone, String message, List<Choice> choices) {}

  private final ObservableList<Notice> shown = FXCollections.observableArrayList();

  public ObservableList<Notice> shown() {
    return shown;
  }

  public void post(String topic, Tone tone, String message, Choice... choices) {
    withdraw(topic);
    shown.add(new Notice(topic, tone, message, List.of(choices)));
  }

  boolean has(String topic) {
    return shown.stream().anyMatch(notice -> notice.topic().equals(topic));
  }

  public void withdraw(String topic) {
    shown.removeIf(notice -> notice.topic().equals(topic));
  }
}
