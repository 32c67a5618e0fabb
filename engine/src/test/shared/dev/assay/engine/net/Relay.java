package dev.assay.engine.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands on loopback before a server, counts its connections, and can cut them. */
public final class Relay implements AutoCloseable {
  public final AtomicInteger connections = new AtomicInteger();

  /** How much of the server's answer a connection carries. */
  public volatile long bytesUntilCut = Long.MAX_VALUE;

  /** How many more connections are cut in that way. */
  public final AtomicInteger cutsLeft = new AtomicInteger(Integer.MAX_VALUE);

  private final ServerSocket door;

  public Relay(int serverPort) throws IOException {
    this(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()), serverPort);
  }

  public Relay(ServerSocket door, int serverPort) {
    this.door = door;
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket client = door.accept();
              connections.incrementAndGet();
              Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
              Thread.startVirtualThread(() -> pass(client, server, false));
              Thread.startVirtualThread(() -> pass(server, client, true));
            }
          } catch (IOException _) {
            // It was closed.
          }
        });
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public int port() {
    return door.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    door.close();
  }

  private void pass(Socket from, Socket to, boolean cuts) {
    byte[] buffer = new byte[8192];
    try (from;
        to) {
      long passed = 0;
      for (int count; (count = from.getInputStream().read(buffer)) > 0; passed += count) {
        if (cuts && passed >= bytesUntilCut && cutsLeft.getAndDecrement() > 0) {
          return;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException _) {
      // The other direction has ended.
    }
  }
}
