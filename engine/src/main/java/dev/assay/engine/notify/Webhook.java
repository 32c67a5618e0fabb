package dev.assay.engine.notify;

import dev.assay.engine.plan.Notification;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Posts JSON, in the form that each kind of receiver expects. */
final class Webhook {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private Webhook() {}

  static String body(
      Notification.Channel channel, String subject, String text, Map<String, Object> facts) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    switch (channel) {
      // Angle brackets would make links and mentions.
      case SLACK ->
          json.put(
              "text",
              (subject + "\n" + text)
                  .replace("&", "&amp;")
                  .replace("<", "&lt;")
                  .replace(">", "&gt;"));
      case TEAMS -> {
        ArrayNode lines =
            json.put("type", "message")
                .putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putObject("content")
                .put("type", "AdaptiveCard")
                .put("version", "1.4")
                .putArray("body");
        // A run of text, unlike a text block, is not read as Markdown.
        for (String line : List.of(subject, text)) {
          lines
              .addObject()
              .put("type", "RichTextBlock")
              .putArray("inlines")
              .addObject()
              .put("type", "TextRun")
              .put("text", line);
        }
      }
      case WEBHOOK, EMAIL -> {
        facts.forEach(json::putPOJO);
        json.put("subject", subject).put("message", text);
      }
    }
    return json.toString();
  }

  /**
   * What it throws does not name the URL, which is the receiver's password. Redirects are not
   * followed.
   */
  static void post(String url, String body) throws IOException {
    int status;
    try (HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build()) {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url))
              .timeout(PATIENCE)
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build();
      HttpResponse<InputStream> response =
          client.send(request, HttpResponse.BodyHandlers.ofInputStream());
      status = response.statusCode();
      response.body().close();
    } catch (IllegalArgumentException _) {
      throw new IOException("its URL is not valid");
    } catch (HttpTimeoutException _) {
      throw new IOException("the server did not answer in time");
    } catch (IOException e) {
      throw new IOException(
          "the server could not be reached (" + e.getClass().getSimpleName() + ")", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("it was interrupted", e);
    }
    if (status / 100 != 2) {
      throw new IOException("the server answered with status " + status);
    }
  }
}
