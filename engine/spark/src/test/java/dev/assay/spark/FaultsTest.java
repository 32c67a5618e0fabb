package dev.assay.spark;

import static dev.assay.engine.Project.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.engine.core.Cancelled;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.eval.Engine;
import dev.assay.engine.language.Selection;
import dev.assay.engine.net.Relay;
import dev.assay.engine.run.Report;
import dev.assay.engine.run.RunRequest;
import dev.assay.engine.run.Runner;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong between Assay and the server leaves the target as it was. */
class FaultsTest {
  private static final String CONTRACT =
      """
      source: {path: in.csv}
      model: {fields: [{name: id, type: int}]}
      quality: {row_rules: [{name: positive, sql: id > 0}]}
      materialization: {strategy: overwrite, target_path: out.parquet}
      """;

  @TempDir Path temp;
  private Twins twins;
  private List<String> before;

  @BeforeEach
  void storeSomeRows() throws IOException {
    twins = new Twins(temp);
    twins.write("in.csv", "id\n1\n-2\n");
    assertThat(run(Map.of(), CONTRACT, new Job()).failure()).isNull();
    twins.write("in.csv", "id\n3\n-4\n");
    before = twins.files(Engine.SPARK);
  }

  @Test
  void noServerAndOneThatNeverAnswers() throws IOException {
    assertThat(refusal("sc://127.0.0.1:" + Relay.freePort() + "/;token=sesame"))
        .contains("Cannot reach Spark at 127.0.0.1")
        .doesNotContain("sesame");
    try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      assertThat(refusal("sc://127.0.0.1:" + silent.getLocalPort())).contains("nothing answered");
    }
    assertThat(refusal("127.0.0.1;token=sesame"))
        .contains("sc://host:15002")
        .doesNotContain("sesame");
  }

  @Test
  void aWrongToken() throws IOException {
    assumeTrue(address().contains("token="), "The server wants no token");
    assertThat(refusal(address().replace("token=", "token=wrong")))
        .contains("does not accept the token");
  }

  @Test
  void aConnectionThatIsLostAtAnyTime() throws IOException {
    int faults = 0;
    for (long bytes = 2000; ; bytes *= 2) {
      try (Relay relay = new Relay(port())) {
        relay.bytesUntilCut = bytes;
        Report report = run(Twins.at(through(relay.port())), CONTRACT, new Job());
        if (report.failure() == null) {
          break;
        }
        assertThat(said(report)).contains("Spark at 127.0.0.1");
        assertThat(twins.files(Engine.SPARK)).isEqualTo(before);
        faults++;
      }
    }
    assertThat(faults).isPositive();
    assertThat(twins.files(Engine.SPARK)).contains("{'id': 3}").doesNotContain("{'id': 1}");
  }

  @Test
  void aJobThatFails() throws IOException {
    Report report =
        run(
            Twins.server(),
            CONTRACT
                + "transformations: [{derive: {field: n, sql: id, sql_spark: 'id div (id - 3)'}}]",
            new Job());
    assertThat(said(report)).contains("DIVIDE_BY_ZERO");
    assertThat(twins.files(Engine.SPARK)).isEqualTo(before);
  }

  @Test
  void aJobThatIsCancelled() throws IOException {
    Map<String, String> variables = Twins.server();
    String endless =
        CONTRACT
            + "transformations: [{sql: 'SELECT max(id * n % 7) AS id FROM source, range(100000000000000) AS r(n)'}]";
    Job job = new Job();
    CompletableFuture.delayedExecutor(4, TimeUnit.SECONDS).execute(job::cancel);
    assertThatThrownBy(() -> run(variables, endless, job)).isInstanceOf(Cancelled.class);
    assertThat(twins.files(Engine.SPARK)).isEqualTo(before);
    // The server's cores are free again.
    assertThat(run(variables, CONTRACT, new Job()).failure()).isNull();
  }

  @Test
  void tlsNeedsACertificateThatIsTrusted() throws Exception {
    int port = port();
    Path keys = temp.resolve("keys.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            keys.toString(),
            "-storepass",
            "secret")
        .start()
        .waitFor();
    try (Relay relay = new Relay(tlsDoor(keys), port)) {
      String secure =
          through(relay.port()) + (address().contains(";") ? "" : "/") + ";use_ssl=true";
      assertThat(refusal(secure)).contains("Cannot reach Spark", "certificat");
      System.setProperty("javax.net.ssl.trustStore", keys.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", "secret");
      assertThat(run(Twins.at(secure), CONTRACT, new Job()).failure()).isNull();
    } finally {
      System.clearProperty("javax.net.ssl.trustStore");
      System.clearProperty("javax.net.ssl.trustStorePassword");
    }
  }

  private static ServerSocket tlsDoor(Path keys) throws Exception {
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(
        KeyStore.getInstance(keys.toFile(), "secret".toCharArray()), "secret".toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    SSLServerSocket door =
        (SSLServerSocket)
            context
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
    SSLParameters parameters = door.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2"});
    door.setSSLParameters(parameters);
    return door;
  }

  private String refusal(String address) throws IOException {
    Report report = run(Twins.at(address), CONTRACT, new Job());
    assertThat(report.failure()).isEqualTo(Failure.Kind.RESOURCE);
    assertThat(twins.files(Engine.SPARK)).isEqualTo(before);
    return said(report);
  }

  private Report run(Map<String, String> variables, String contract, Job job) {
    return new Runner(variables)
        .run(
            new RunRequest(
                twins.folder(Engine.SPARK).resolve("contract.yaml"),
                contract,
                Selection.ALL,
                false,
                false),
            job);
  }

  private static String address() {
    return Twins.server().get(Engine.SPARK_ADDRESS);
  }

  private static int port() {
    return Integer.parseInt(address().replaceFirst("sc://[^:]*:(\\d+).*", "$1"));
  }

  private static String through(int port) {
    return address().replace(":" + port(), ":" + port);
  }
}
