package dev.assay.lake;

import dev.assay.engine.core.Folders;
import dev.assay.engine.net.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A real S3 server on loopback, in a temporary folder, with one bucket. */
final class Seaweed implements AutoCloseable {
  static final String PROGRAM = System.getenv("ASSAY_TEST_WEED");
  static final String BUCKET = "lake";
  static final String SECRET = "sesame/0+1";
  private static final String KEY = "reader";

  final int port = Relay.freePort();
  private final Path folder = Files.createTempDirectory("assay-s3-");
  private final Process process;

  Seaweed() throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("keys.json"),
        """
        {"identities": [{"name": "test", "actions": ["Admin"], "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
        """
            .formatted(KEY, SECRET));
    List<String> command =
        new ArrayList<>(
            List.of(
                PROGRAM,
                "server",
                "-dir=.",
                "-s3",
                "-s3.config=keys.json",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-s3.ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=1000",
                "-volume.max=30",
                "-volume.minFreeSpace=0",
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.localSocket=s3.sock",
                "-filer.localSocket=filer.sock"));
    for (String door :
        List.of(
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc",
            "s3.port.grpc")) {
      command.add("-" + door + "=" + Relay.freePort());
    }
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    awaitBucket();
  }

  /** The environment of a run that reaches the server through this port. */
  static Map<String, String> variables(int port, String secret) {
    return Map.of(
        "AWS_ENDPOINT_URL",
        "http://127.0.0.1:" + port,
        "AWS_ACCESS_KEY_ID",
        KEY,
        "AWS_SECRET_ACCESS_KEY",
        secret);
  }

  S3Client client() {
    return S3Client.builder()
        .endpointOverride(URI.create("http://127.0.0.1:" + port))
        .forcePathStyle(true)
        .region(Region.US_EAST_1)
        .defaultsMode(DefaultsMode.STANDARD)
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
        .build();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    Folders.discard(folder);
  }

  private void awaitBucket() throws IOException, InterruptedException {
    try (S3Client client = client()) {
      for (int attempt = 0; attempt < 200 && process.isAlive(); attempt++) {
        try {
          if (client.listBuckets().buckets().isEmpty()) {
            client.createBucket(request -> request.bucket(BUCKET));
          }
          client.putObject(
              request -> request.bucket(BUCKET).key("ready"),
              RequestBody.fromBytes(new byte[1 << 16]));
          return;
        } catch (SdkException _) {
          Thread.sleep(200);
        }
      }
    }
    String log = Files.readString(folder.resolve("log"));
    close();
    throw new IOException("SeaweedFS did not start: " + log);
  }
}
