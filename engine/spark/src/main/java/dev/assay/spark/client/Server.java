package dev.assay.spark.client;

import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Job;
import dev.assay.engine.core.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.UserContext;
import org.sparkproject.io.grpc.ConnectivityState;
import org.sparkproject.io.grpc.Context;
import org.sparkproject.io.grpc.ManagedChannel;
import org.sparkproject.io.grpc.Metadata;
import org.sparkproject.io.grpc.StatusRuntimeException;
import org.sparkproject.io.grpc.netty.NegotiationType;
import org.sparkproject.io.grpc.netty.NettyChannelBuilder;
import org.sparkproject.io.grpc.stub.MetadataUtils;

/** One session on a Spark Connect server, whose statements end when the job is cancelled. */
public final class Server implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("dev.assay.sql");
  private static final int ANSWER_SECONDS = 3;

  /** Once a server has taken the connection, it may need this long to make its first session. */
  private static final int SESSION_SECONDS = 60;

  /** Spark hangs up on a client that asks more often than every five minutes. */
  private static final int KEEP_ALIVE_SECONDS = 310;

  private final Address address;
  private final Job job;
  private final ManagedChannel channel;
  private final SparkConnectServiceGrpc.SparkConnectServiceBlockingStub service;
  private final String session = UUID.randomUUID().toString();
  private final UserContext user;
  private volatile double fraction = -1;

  /** Connects, and gives the session these settings. */
  public Server(Map<String, String> variables, Map<String, String> settings, Job job) {
    this.job = job;
    address = Address.of(variables);
    user =
        UserContext.newBuilder()
            .setUserId(address.settings().getOrDefault("user_id", "assay"))
            .build();
    Metadata headers = new Metadata();
    address
        .headers()
        .forEach(
            (name, value) ->
                headers.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value));
    channel =
        NettyChannelBuilder.forAddress(address.host(), address.port())
            .negotiationType(address.isSecure() ? NegotiationType.TLS : NegotiationType.PLAINTEXT)
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .maxInboundMetadataSize(1 << 20)
            .keepAliveTime(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS)
            .userAgent("assay")
            .build();
    service =
        SparkConnectServiceGrpc.newBlockingStub(channel)
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    try {
      awaitConnection();
      configure(settings);
    } catch (RuntimeException e) {
      channel.shutdownNow();
      throw e;
    }
  }

  private void configure(Map<String, String> settings) {
    ConfigRequest.Set.Builder set = ConfigRequest.Set.newBuilder();
    settings.forEach(
        (key, value) -> set.addPairs(KeyValue.newBuilder().setKey(key).setValue(value)));
    ConfigRequest request =
        ConfigRequest.newBuilder()
            .setSessionId(session)
            .setUserContext(user)
            .setOperation(ConfigRequest.Operation.newBuilder().setSet(set))
            .build();
    call(
        () -> service.withDeadlineAfter(SESSION_SECONDS, TimeUnit.SECONDS).config(request),
        "Cannot reach Spark at ",
        Span.NONE);
  }

  /** Runs a statement that gives nothing, or one text column without nulls. */
  public List<String> run(String sql, Span blame) {
    ExecutePlanRequest request =
        ExecutePlanRequest.newBuilder()
            .setSessionId(session)
            .setUserContext(user)
            .setClientType("assay")
            .setPlan(
                Plan.newBuilder()
                    .setRoot(Relation.newBuilder().setSql(SQL.newBuilder().setQuery(sql))))
            .build();
    List<String> values = new ArrayList<>();
    long began = System.nanoTime();
    try {
      call(
          () -> service.executePlan(request).forEachRemaining(response -> take(response, values)),
          "Lost the connection to Spark at ",
          blame);
    } finally {
      fraction = -1;
      LOG.log(
          System.Logger.Level.TRACE,
          () -> "%d ms on Spark: %s".formatted((System.nanoTime() - began) / 1_000_000, sql));
    }
    return values;
  }

  /** Ending the session also stops whatever it still runs. */
  @Override
  public void close() {
    try {
      var _ =
          service
              .withDeadlineAfter(ANSWER_SECONDS, TimeUnit.SECONDS)
              .releaseSession(
                  ReleaseSessionRequest.newBuilder()
                      .setSessionId(session)
                      .setUserContext(user)
                      .build());
    } catch (StatusRuntimeException _) {
      // The server drops an idle session by itself.
    } finally {
      channel.shutdownNow();
    }
  }

  private void awaitConnection() {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(ANSWER_SECONDS);
    // A refusal is left to the first call, which learns its cause.
    while (Set.of(ConnectivityState.IDLE, ConnectivityState.CONNECTING)
        .contains(channel.getState(true))) {
      job.check();
      if (System.nanoTime() > end) {
        throw Failure.resource(
            "Cannot reach Spark at %s: nothing answered in %d seconds. Check %s."
                .formatted(address, ANSWER_SECONDS, Address.VARIABLE),
            Span.NONE);
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  private void take(ExecutePlanResponse response, List<String> values) {
    if (response.hasArrowBatch() && response.getArrowBatch().getRowCount() > 0) {
      Texts.read(response.getArrowBatch().getData().toByteArray(), values::add);
    } else if (response.hasExecutionProgress()) {
      var stages = response.getExecutionProgress().getStagesList();
      double tasks = stages.stream().mapToLong(stage -> stage.getNumTasks()).sum();
      fraction =
          tasks == 0
              ? -1
              : stages.stream().mapToLong(stage -> stage.getNumCompletedTasks()).sum() / tasks;
    }
  }

  private void call(Runnable work, String unreachable, Span blame) {
    try (Context.CancellableContext context = Context.current().withCancellation()) {
      Job.Call call =
          new Job.Call() {
            @Override
            public void interrupt() {
              context.cancel(null);
            }

            @Override
            public double fraction() {
              return fraction;
            }
          };
      job.during(
          call,
          () -> {
            context.run(work);
            return true;
          });
    } catch (StatusRuntimeException e) {
      job.check();
      LOG.log(System.Logger.Level.TRACE, () -> address.hideToken(String.valueOf(e.getMessage())));
      throw Faults.explain(e.getStatus(), address, unreachable, blame);
    }
  }
}
