package dev.ackord.benchmarks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** A loopback port that leads to another. Bytes reach the server late, but as on a wire they do not queue up. */
@SuppressWarnings("FutureReturnValueIgnored") // A task fails when a socket is closed, which ends its work anyway.
final class DelayLine implements Closeable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket entrance = new ServerSocket(0, 0, LOOPBACK);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    DelayLine(int serverPort, Duration delay) throws IOException {
        threads.submit((Callable<?>) () -> {
            while (true) {
                Socket client = entrance.accept();
                Socket server = new Socket(LOOPBACK, serverPort);
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                threads.submit(() -> carryLate(client, server, delay));
                threads.submit(() -> carry(server, client));
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    private static long carry(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            return from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    private static long carryLate(Socket from, Socket to, Duration delay) throws IOException {
        ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();
        byte[] buffer = new byte[64 << 10];
        long carried = 0;
        try {
            for (int size; (size = from.getInputStream().read(buffer)) >= 0; carried += size) {
                byte[] bytes = Arrays.copyOf(buffer, size);
                later(wire, delay, () -> to.getOutputStream().write(bytes));
            }
            return carried;
        } finally {
            later(wire, delay, to::close);
            wire.shutdown();
        }
    }

    private static void later(ScheduledExecutorService wire, Duration delay, Step step) {
        wire.schedule(
                () -> {
                    step.run();
                    return true;
                },
                delay.toNanos(),
                NANOSECONDS);
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        threads.shutdown();
    }

    private interface Step {
        void run() throws IOException;
    }
}
