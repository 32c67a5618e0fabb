package dev.assay.app.window.shell;

import dev.assay.app.window.kit.Choice;
import dev.assay.app.window.kit.Tone;
import dev.assay.app.window.model.TextFile;
import dev.assay.app.window.model.Workspace;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import dev.assay.engine.draft.Draft;
import dev.assay.engine.odcs.OdcsImport;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A contract that is ready for a tab: read from its file, or drafted for {@code data}.
 *
 * @param retry a draft with other options, which may read a file that could not be read
 */
record Opening(
    Path contract, TextFile content, boolean onDisk, Optional<String> data, Optional<Draft> retry) {
  private static final String TOPIC = "draft";

  /** A draft gets a name that no file has, and that is not among the {@code taken}. */
  static Opening of(Path file, List<Path> taken, Job job) {
    String name = String.valueOf(file.getFileName());
    if (name.toLowerCase(Locale.ROOT).matches(".*\\.ya?ml") && !OdcsImport.recognises(file)) {
      return stored(file);
    }
    if (!Files.exists(file)) {
      throw Failure.io("read " + file, new NoSuchFileException(name), Span.NONE);
    }
    String stem = Draft.stem(file);
    Path contract = file.resolveSibling(stem + ".yaml");
    for (int number = 2; Files.exists(contract) || taken.contains(contract); number++) {
      contract = file.resolveSibling(stem + "-" + number + ".yaml");
    }
    Draft draft = new Draft(file, contract, Map.of());
    return OdcsImport.of(file, contract)
        .map(imported -> drafted(draft, imported.text(), Optional.empty()))
        .orElseGet(() -> drafted(draft, job));
  }

  /** For recovered text, whose file may be gone or never have been saved. */
  static Opening recovered(Path contract) {
    try {
      return stored(contract);
    } catch (Failure _) {
      return new Opening(contract, TextFile.of(""), false, Optional.empty(), Optional.empty());
    }
  }

  /** Lets the user have the file drafted again, with the options that may read it. */
  void offerRetry(Workspace workspace) {
    retry.ifPresent(
        draft -> {
          String how = String.join(", ", draft.options().values());
          String message =
              draft.data().getFileName()
                  + " is not UTF-8 text. If its letters look wrong as "
                  + how
                  + ", change the encoding in the contract.";
          Choice again = new Choice("Read it as " + how, () -> redraft(draft, workspace));
          workspace.notices().post(TOPIC, Tone.WARNING, message, again);
        });
  }

  private static void redraft(Draft draft, Workspace workspace) {
    workspace
        .live()
        .lane()
        .submit(
            job -> drafted(draft, job),
            next -> {
              workspace.notices().withdraw(TOPIC);
              workspace.document().replaceAll(next.content.text());
            },
            reason -> workspace.notices().post(TOPIC, Tone.DANGER, reason));
  }

  private static Opening stored(Path contract) {
    return new Opening(contract, TextFile.read(contract), true, Optional.empty(), Optional.empty());
  }

  private static Opening drafted(Draft draft, Job job) {
    try {
      return drafted(draft, draft.fromFirstRows(job), Optional.empty());
    } catch (Failure fault) {
      // The tab shows the same fault, beside the options that can mend it.
      return drafted(draft, draft.bare(), draft.mending(fault));
    }
  }

  private static Opening drafted(Draft draft, String text, Optional<Draft> retry) {
    return new Opening(
        draft.contract(),
        TextFile.of(text),
        false,
        Optional.of(String.valueOf(draft.data().getFileName())),
        retry);
  }
}
