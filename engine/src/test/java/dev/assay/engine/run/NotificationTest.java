package dev.assay.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.engine.Project;
import dev.assay.engine.bind.Mode;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.subethamail.smtp.server.SMTPServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class NotificationTest {
  private final Project project;
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<JsonNode> posts = new CopyOnWriteArrayList<>();
  private final Map<String, String> variables = new HashMap<>();
  private volatile int status = 200;

  NotificationTest(@TempDir Path folder) throws IOException {
    project = new Project(folder).write("in.csv", "id,n\nsecret,1\nsecret,-1\nother,2\n");
    server.createContext(
        "/",
        exchange -> {
          posts.add(JsonMapper.shared().readTree(exchange.getRequestBody()));
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
    variables.put("HOOK", "http://127.0.0.1:" + server.getAddress().getPort() + "/token");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void notifying(String entries) {
    project.contract(
        """
        info: {title: "Orders <!channel>"}
        source: {path: in.csv}
        quality: {row_rules: [{name: positive, sql: n > 0}], dataset_rules: [{row_count_between: {min: 9}}]}
        materialization: {target_path: out}
        quarantine: {notifications: [%s]}
        """
            .formatted(entries));
  }

  private Report run(boolean dry) {
    return new Runner(variables).run(project.request(Mode.NEXT, null, dry), new Job());
  }

  @Test
  void eachReceiverGetsItsOwnFormFromARealRunOnly() {
    notifying(
        "{target: 'env:HOOK', message_template: '{{ count }} by {{rule}}, see {{ book }}', template_context: {book: wiki}},"
            + "{type: slack, target: '${HOOK}'}, {type: teams, url: 'env:HOOK', on_events: dataset_rule_failure}");
    run(true);
    assertThat(posts).isEmpty();
    assertThat(run(false).failure()).isNull();
    assertThat(posts).hasSize(3);
    assertThat(posts.getFirst().path("message").asString()).isEqualTo("1 by positive, see wiki");
    assertThat(posts.getFirst().path("good").asInt()).isEqualTo(2);
    assertThat(posts.get(1).path("text").asString()).contains("&lt;!channel&gt;", "1 of 3 rows");
    assertThat(posts.getLast().at("/attachments/0/content/body/1/inlines/0/text").asString())
        .contains("row_count_between");
  }

  @Test
  void aFailureIsToldWithoutTheValueBehindIt() {
    notifying("{target: 'env:HOOK', on_events: [failure, run_success, schema_change]}");
    project
        .edit("n > 0", "n > -5")
        .edit("target_path: out", "target_path: out, strategy: merge, primary_key: id");
    assertThat(Project.said(run(false))).contains("secret");
    assertThat(posts)
        .extracting(post -> post.path("event").asString())
        .containsExactly("run_failure");
    assertThat(posts.toString()).doesNotContain("secret");
  }

  @Test
  void aRefusedDeliveryKeepsTheRowsAndHidesTheAddress() {
    notifying("{target: 'env:HOOK'}");
    status = 500;
    Report report = run(false);
    assertThat(report.failure()).isEqualTo(Failure.Kind.RESOURCE);
    assertThat(Project.said(report)).contains("status 500").doesNotContain("token");
    assertThat(project.rows("out", "id")).hasSize(2);
    project.edit("quarantine: {", "quarantine: {strict_notifications: false, ");
    assertThat(run(false).failure()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{target: 'env:UNSET'}|UNSET",
        "{type: slack, target: '#alerts'}|URL",
        "{target: ops@example.test}|ASSAY_SMTP_HOST",
        "{target: 'env:HOOK', message_template: '{{ cont }}'}|Did you mean"
      })
  void aWrongSettingStopsTheRunBeforeItWrites(String entry, String message) {
    notifying(entry);
    Report report = run(false);
    assertThat(report.failure()).isEqualTo(Failure.Kind.CONTRACT);
    assertThat(Project.said(report)).contains(message);
    assertThat(project.path("out")).doesNotExist();
  }

  @Test
  void mailGoesToEachAddressAndNoPasswordInTheClear() {
    List<String> mails = new CopyOnWriteArrayList<>();
    SMTPServer smtp =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .messageHandler(
                (_, _, to, data) -> mails.add(to + "\n" + new String(data, StandardCharsets.UTF_8)))
            .build();
    smtp.start();
    try {
      variables.putAll(
          Map.of(
              "ASSAY_SMTP_HOST",
              "127.0.0.1",
              "ASSAY_SMTP_PORT",
              String.valueOf(smtp.getPortAllocated())));
      notifying(
          "{type: email, targets: [a@example.test, b@example.test], subject_template: \"{{ stage }}\\nBcc: c@example.test\"}");
      assertThat(run(false).failure()).isNull();
      assertThat(mails).hasSize(2);
      assertThat(mails.getLast())
          .startsWith("b@example.test")
          .contains("Subject: default Bcc:", "1 of 3 rows")
          .doesNotContain("secret");
      variables.putAll(Map.of("ASSAY_SMTP_USER", "me", "ASSAY_SMTP_PASSWORD", "word"));
      assertThat(Project.said(run(false))).contains("STARTTLS");
      assertThat(mails).hasSize(2);
    } finally {
      smtp.stop();
    }
  }
}
