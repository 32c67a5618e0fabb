package dev.assay.engine.notify;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.core.Diagnostic;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Span;
import dev.assay.engine.ledger.Entry;
import dev.assay.engine.plan.Notification;
import dev.assay.engine.plan.Notification.Channel;
import dev.assay.engine.plan.Stage;
import dev.assay.engine.tally.MeasureResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a stage's notifications. An address may be a secret, so no diagnostic shows one. */
public final class Notifier {
  private static final String MAILBOX = "(mailto:)?[^\\s@/:,]+@[^\\s@/:,]+";
  private static final Pattern VARIABLE = Pattern.compile("^env:(.+)|\\$\\{([^}]*)}");

  private final Map<String, String> variables;

  /** {@code variables} are the process's environment. */
  public Notifier(Map<String, String> variables) {
    this.variables = variables;
  }

  /** Fails where a message could not be sent for want of a setting. */
  public void check(Notification notification) {
    for (String written : notification.addresses()) {
      if (channel(notification, address(written, notification.span())) == Channel.EMAIL
          && !variables.containsKey(Mail.HOST)) {
        throw Failure.contract(
            "E-mail needs a server in the environment variable " + Mail.HOST + ".",
            notification.span());
      }
    }
  }

  /** Gives what could not be delivered. */
  public List<Diagnostic> send(Stage stage, Entry entry, List<MeasureResult> measures) {
    List<Diagnostic> problems = new ArrayList<>();
    List<Message> messages = Message.of(stage, entry, measures);
    for (Notification notification : stage.notifications()) {
      messages.stream()
          .filter(message -> notification.events().contains(message.event()))
          .forEach(
              message -> {
                for (String written : notification.addresses()) {
                  deliver(notification, written, message).ifPresent(problems::add);
                }
              });
    }
    return problems;
  }

  private Optional<Diagnostic> deliver(Notification notification, String written, Message message) {
    Span span = notification.span();
    try {
      String address = address(written, span);
      Channel channel = channel(notification, address);
      String subject =
          message.fill(
              requireNonNullElse(notification.subject(), "{{contract}}: {{event}}"),
              notification.context());
      String text =
          message.fill(
              requireNonNullElse(notification.message(), "{{message}}"), notification.context());
      if (channel == Channel.EMAIL) {
        new Mail(variables).send(address.replaceFirst("^mailto:", ""), subject, text);
      } else {
        Webhook.post(address, Webhook.body(channel, subject, text, message.facts()));
      }
      return Optional.empty();
    } catch (IOException e) {
      String text =
          "The notification of %s was not delivered: %s. What the run stored stays stored."
              .formatted(message.event().word(), e.getMessage());
      return Optional.of(
          notification.strict() ? Diagnostic.error(text, span) : Diagnostic.warning(text, span));
    } catch (Failure _) {
      // The check has reported it, and stopped the run.
      return Optional.empty();
    }
  }

  private String address(String written, Span span) {
    return VARIABLE
        .matcher(written)
        .replaceAll(
            found -> {
              String name = requireNonNullElse(found.group(1), found.group(2));
              String value = variables.get(name);
              if (value == null) {
                throw Failure.contract("The environment variable " + name + " is not set.", span);
              }
              return Matcher.quoteReplacement(value);
            })
        .strip();
  }

  private static Channel channel(Notification notification, String address) {
    Channel channel = requireNonNullElse(notification.channel(), guessed(address));
    if (!address.matches(channel == Channel.EMAIL ? MAILBOX : "(?i)https?://[^/\\s]+.*")) {
      throw Failure.contract(
          channel == Channel.EMAIL
              ? "Each target of an e-mail must be one address."
              : "A notification's target must be a webhook's http or https URL, or an e-mail address.",
          notification.span());
    }
    return channel;
  }

  private static Channel guessed(String address) {
    if (address.matches(MAILBOX)) {
      return Channel.EMAIL;
    }
    if (address.matches("(?i)https://hooks\\.slack\\.com/.*")) {
      return Channel.SLACK;
    }
    return address.matches(
            "(?i)https://[^/]*\\.(office\\.com|logic\\.azure\\.com|powerplatform\\.com)[:/].*")
        ? Channel.TEAMS
        : Channel.WEBHOOK;
  }
}
