package dev.assay.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.engine.Project;
import dev.assay.engine.core.Parallel;
import dev.assay.engine.net.Relay;
import dev.assay.engine.run.Report;
import dev.assay.engine.tally.Counts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Sources and targets in a bucket of the SeaweedFS that ASSAY_TEST_WEED names. */
class S3Test {
  private static final String FIRST = "id,v,day\n1,a,2025-01-01\n2,b,2025-01-02\n";
  private static final String SECOND =
      "id,v,day\n1,new,2025-02-01\n3,c,2025-02-01\n4,bad,2025-02-01\n";

  private static Seaweed server;
  private static S3Client client;

  @TempDir Path root;
  private final String prefix = UUID.randomUUID() + "/a b+é/";
  private final String home = "s3://" + Seaweed.BUCKET + "/" + prefix;

  @BeforeAll
  static void start() throws Exception {
    if (Seaweed.PROGRAM == null) {
      System.err.println("Skipped: the tests of S3, as ASSAY_TEST_WEED names no SeaweedFS.");
    }
    assumeTrue(Seaweed.PROGRAM != null);
    server = new Seaweed();
    client = server.client();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      client.close();
      server.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t.parquet | append",
        "t | append, partition_by: day",
        "t | merge",
        "t | merge, format: delta, partition_by: day"
      })
  void aSecondMachineGoesOnWhereTheFirstStopped(String target, String strategy) {
    put("in/1.csv", FIRST);
    assertThat(loading(machine(), target, strategy).run().good()).isEqualTo(2);
    put("in/2.csv", SECOND);
    Site second = loading(machine(), target, strategy);
    assertThat(second.run().source()).isEqualTo(3);
    assertThat(second.run().source()).isZero();
    assertThat(second.project().verify().diagnostics()).isEmpty();
    assertThat(machine().rows(home + target, "id, v"))
        .isEqualTo(
            strategy.startsWith("merge")
                ? List.of("1 new", "2 b", "3 c")
                : List.of("1 a", "1 new", "2 b", "3 c"));
    assertThat(machine().rows(home + "_quarantine/t.parquet", "id")).containsExactly("4");
  }

  @Test
  void aListingOfSeveralPagesMissesNoFile() {
    Parallel.each(
        IntStream.range(0, 1100).boxed().toList(),
        i -> put("in/%04d.csv".formatted(i), "id\n" + i + "\n"));
    put("in/_skipped.csv", "id\n-1\n");
    assertThat(machine().rows(home + "in/*.csv", "count(*), sum(id::INT)"))
        .containsExactly("1100 604450");
  }

  @Test
  void aLargeTargetGoesUpInPartsAndComesBackWhole() {
    Site site =
        machine()
            .parquet(
                "in.parquet", "SELECT i, md5(i::VARCHAR) AS text FROM range(600000) AS numbers(i)");
    site.contract(
            "source: {path: in.parquet}\nmaterialization: {strategy: overwrite, target_path: '"
                + home
                + "t.parquet'}")
        .run();
    assertThat(
            client
                .headObject(request -> request.bucket(Seaweed.BUCKET).key(prefix + "t.parquet"))
                .contentLength())
        .isGreaterThan(16 << 20);
    assertThat(client.listMultipartUploads(request -> request.bucket(Seaweed.BUCKET)).uploads())
        .isEmpty();
    String sum = "count(*), sum(hash(i, text))";
    assertThat(machine().rows(home + "t.parquet", sum)).isEqualTo(site.rows("in.parquet", sum));
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "append, format: delta"})
  void ofTwoMachinesThatCommitAtOnceOneStoresTheRows(String strategy) {
    put("in/1.csv", FIRST);
    loading(machine(), "t", strategy).run();
    put("in/2.csv", SECOND);
    Site rival = loading(machine(), "t", strategy);
    List<Counts> won = new ArrayList<>();
    Report lost =
        loading(machine(), "t", strategy)
            .attempt(
                () -> {
                  if (won.isEmpty()) {
                    won.add(rival.run());
                  }
                });
    assertThat(won.getFirst().good()).isEqualTo(2);
    assertThat(Project.said(lost)).contains("Another writer committed to " + home + "t");
    assertThat(machine().rows(home + "t", "id")).containsExactly("1", "1", "2", "3");
    assertThat(rival.project().verify().diagnostics()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "merge, format: delta"})
  void aMachineThatLosesTheServerAtAnyStepLosesAndDoublesNothing(String strategy)
      throws IOException {
    put("in/1.csv", FIRST);
    put("in/2.csv", SECOND.replace("1,new", "5,e"));
    for (int fatal = 0; ; fatal++) {
      String target = "t" + fatal;
      AtomicInteger steps = new AtomicInteger(fatal);
      try (Relay relay = new Relay(server.port)) {
        loading(machine(relay.port(), Seaweed.SECRET), target, strategy)
            .attempt(
                () -> {
                  if (steps.getAndDecrement() == 0) {
                    relay.bytesUntilCut = 0;
                  }
                });
      }
      Site next = loading(machine(), target, strategy);
      next.run();
      assertThat(next.rows(home + target, "id")).as(target).containsExactly("1", "2", "3", "5");
      assertThat(next.rows(home + "_quarantine/" + target + ".parquet", "id"))
          .as(target)
          .containsExactly("4");
      if (steps.get() >= 0) {
        assertThat(fatal).isGreaterThan(4);
        return;
      }
    }
  }

  @Test
  void aDownloadThatIsCutIsTriedAgainAndNeverTakenForWhole() throws IOException {
    put("in/1.csv", "id,v,day\n" + "1,a,2025-01-01\n".repeat(100_000));
    try (Relay relay = new Relay(server.port)) {
      relay.bytesUntilCut = 500_000;
      Site site = loading(machine(relay.port(), Seaweed.SECRET), "t", "append");
      assertThat(site.refusal()).contains(home + "in/1.csv", "dropped the connection");
      assertThat(keys("t/")).isEmpty();
      relay.cutsLeft.set(2);
      assertThat(site.run().good()).isEqualTo(100_000);
    }
  }

  @Test
  void aWrongKeyAMissingBucketAndAServerThatIsDownAreNamed() throws IOException {
    put("in/1.csv", FIRST);
    Site wrong = loading(machine(server.port, "not the secret"), "t", "append");
    assertThat(wrong.refusal())
        .contains("refuses access", "AWS_SECRET_ACCESS_KEY")
        .doesNotContain("not the secret");
    assertThat(loading(machine(Relay.freePort(), Seaweed.SECRET), "t", "append").refusal())
        .contains("cannot be reached");
    assertThat(Project.said(machine().copy("s3://other/in"))).contains("has no bucket other");
    assertThat(keys("")).containsExactly("in/1.csv");
  }

  private Site machine() {
    return machine(server.port, Seaweed.SECRET);
  }

  /** A folder of its own, so that it knows only what the bucket tells. */
  private Site machine(int port, String secret) {
    return new Site(
        new Project(root.resolve(UUID.randomUUID().toString()), Seaweed.variables(port, secret)));
  }

  private Site loading(Site site, String target, String strategy) {
    return site.loading(
        home + "in",
        "incremental",
        "target_path: '%s', strategy: %s".formatted(home + target, strategy));
  }

  private void put(String name, String text) {
    client.putObject(
        request -> request.bucket(Seaweed.BUCKET).key(prefix + name), RequestBody.fromString(text));
  }

  private List<String> keys(String below) {
    return client
        .listObjectsV2Paginator(request -> request.bucket(Seaweed.BUCKET).prefix(prefix + below))
        .contents()
        .stream()
        .map(S3Object::key)
        .map(key -> key.substring(prefix.length()))
        .toList();
  }
}
