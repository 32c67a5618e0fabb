package dev.assay.app.window.model;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Tone;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.util.Duration;

/** Keeps a document and its file in step: saving, recovery, and changes made outside. */
public final class Keeper {
  private static final String TOPIC = "file";
  private static final String RECOVERED = "recovered";

  private final Document document;
  private final Notices notices;
  private final Executor disk;
  private final Recovery recovery;
  private final Timeline clock = new Timeline(new KeyFrame(Duration.seconds(1), _ -> tick()));
  private TextFile form;
  private Optional<String> kept = Optional.empty();
  private boolean contested;
  private int busy;

  Keeper(Document document, TextFile form, Notices notices, Services services) {
    this.document = document;
    this.form = form;
    this.notices = notices;
    disk = services.disk();
    recovery = services.recovery();
    clock.setCycleCount(Animation.INDEFINITE);
    clock.play();
  }

  /** Saves, unless that would overwrite a change made outside without the user's say. */
  public void save(Runnable then) {
    Path file = document.path().get();
    look(
        () -> {
          if (contested && document.dirty().getValue()) {
            askWhichToKeep(then);
          } else {
            saveAs(file, then);
          }
        },
        reason ->
            notices.post(
                TOPIC,
                Tone.WARNING,
                document.name()
                    + " may have been changed outside Assay, and cannot be read. "
                    + reason,
                saveMine(then)));
  }

  public void saveAs(Path file, Runnable then) {
    Path former = document.path().get();
    TextFile content = form.with(document.text().get());
    onDisk(
        () -> {
          content.write(file);
          recovery.forget(former);
          return content;
        },
        _ -> {
          kept = Optional.empty();
          contested = false;
          document.stored(file, Optional.of(content.text()));
          notices.withdraw(TOPIC);
          notices.withdraw(RECOVERED);
          then.run();
        },
        reason ->
            notices.post(TOPIC, Tone.DANGER, reason + " Your text is still here: try Save as."));
  }

  /** Brings back text from before a crash, as an edit that can be undone. */
  public void recover(String text) {
    if (document.saved().get().equals(Optional.of(text))) {
      forget();
      return;
    }
    document.replaceAll(text);
    kept = Optional.of("");
    notices.post(
        RECOVERED,
        Tone.ACCENT,
        "Assay recovered changes that were not saved when it last closed.",
        document.saved().get().stream()
            .map(saved -> new Choice("Discard them", () -> document.replaceAll(saved)))
            .toArray(Choice[]::new));
  }

  void close() {
    clock.stop();
    forget();
  }

  private void tick() {
    if (busy > 0) {
      return;
    }
    Path file = document.path().get();
    String text = document.text().get();
    if (!document.dirty().getValue() && kept.isPresent()) {
      forget();
    } else if (document.dirty().getValue() && !kept.equals(Optional.of(text))) {
      kept = Optional.of(text);
      disk.execute(() -> recovery.keep(file, text));
    }
    look(() -> {}, _ -> {});
  }

  private void forget() {
    Path file = document.path().get();
    kept = Optional.empty();
    disk.execute(() -> recovery.forget(file));
  }

  // A contract is small, and its text is a surer sign of change than its date.
  private void look(Runnable then, Consumer<String> unreadable) {
    Path file = document.path().get();
    onDisk(
        () -> Files.exists(file) ? Optional.of(TextFile.read(file)) : Optional.<TextFile>empty(),
        found -> {
          boolean unchanged = found.map(TextFile::text).equals(document.saved().get());
          if (!unchanged && file.equals(document.path().get())) {
            changedOutside(file, found);
          }
          then.run();
        },
        unreadable);
  }

  private void changedOutside(Path file, Optional<TextFile> found) {
    boolean dirty = document.dirty().getValue();
    document.stored(file, found.map(TextFile::text));
    contested = found.isPresent() && dirty && document.dirty().getValue();
    if (found.isEmpty()) {
      notices.post(
          TOPIC, Tone.WARNING, document.name() + " is gone from the disk. Save to write it again.");
      return;
    }
    form = found.get();
    if (contested) {
      askWhichToKeep(() -> {});
    } else {
      loadTheirs();
    }
  }

  private void askWhichToKeep(Runnable afterSaving) {
    notices.post(
        TOPIC,
        Tone.WARNING,
        document.name() + " was changed outside Assay, and you have changes of your own.",
        new Choice("Load the file", this::loadTheirs),
        saveMine(afterSaving));
  }

  private Choice saveMine(Runnable then) {
    return new Choice("Save mine over it", () -> saveAs(document.path().get(), then));
  }

  private void loadTheirs() {
    contested = false;
    notices.withdraw(TOPIC);
    document.replaceAll(form.text());
  }

  private <T> void onDisk(Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
    busy++;
    new Lane(disk)
        .submit(
            _ -> work.get(),
            result -> {
              busy--;
              done.accept(result);
            },
            reason -> {
              busy--;
              failed.accept(reason);
            });
  }
}
