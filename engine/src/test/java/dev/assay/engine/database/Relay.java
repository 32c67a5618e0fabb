package dev.assay.engine.database;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands on loopback before a server, counts its connections, and can cut them. */
final class Relay implements AutoCloseable {
  final AtomicInteger connections = new AtomicInteger();
  volatile long bytesUntilCut = Long.MAX_VALUE;
  private final ServerSocket door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  Relay(int serverPort) throws IOException {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket client = door.accept();
              connections.incrementAndGet();
              Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
              Thread.startVirtualThread(() -> pass(client, server, Long.MAX_VALUE));
              Thread.startVirtualThread(() -> pass(server, client, bytesUntilCut));
            }
          } catch (IOException _) {
            // It was closed.
          }
        });
  }

  int port() {
    return door.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    door.close();
  }

  private static void pass(Socket from, Socket to, long limit) {
    byte[] buffer = new byte[8192];
    try (from;
        to) {
      int count;
      for (long left = limit;
          left > 0 && (count = from.getInputStream().read(buffer)) > 0;
          left -= count) {
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException _) {
      // The other direction has ended.
    }
  }
}
