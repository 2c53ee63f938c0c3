package dev.ackord.testkit;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A loopback TCP port for a server that starts later, or dies and starts again.
 *
 * <p>The number lies below the range from which Linux and macOS give ports to clients. The UDP port of the same number
 * is held as a lock, so that no other test kit on the machine picks it, and the lock ends with the process.
 */
public final class ReservedPort implements AutoCloseable {
    public static final String HOST = "127.0.0.1";
    private static final int LOWEST = 12_000;
    private static final int HIGHEST = 30_000;

    private final DatagramSocket lock;
    private final int number;

    private ReservedPort(DatagramSocket lock) {
        this.lock = lock;
        this.number = lock.getLocalPort();
    }

    public static ReservedPort any() {
        return Wait.forValue(
                "a free port on " + HOST,
                () -> tryReserve(ThreadLocalRandom.current().nextInt(LOWEST, HIGHEST)));
    }

    /** Reserves this very port, or throws {@link IllegalArgumentException}. */
    public static ReservedPort exactly(int number) {
        return tryReserve(number)
                .orElseThrow(() -> new IllegalArgumentException(
                        "Port " + number + " is in use or not allowed on " + HOST + ". Choose another port."));
    }

    private static Optional<ReservedPort> tryReserve(int number) {
        InetSocketAddress address = socketAddress(number);
        DatagramSocket lock = null;
        try (var probe = new ServerSocket()) {
            lock = new DatagramSocket(address);
            probe.bind(address);
            return Optional.of(new ReservedPort(lock));
        } catch (IOException taken) {
            if (lock != null) {
                lock.close();
            }
            return Optional.empty();
        }
    }

    public int number() {
        return number;
    }

    /** As {@code host:port}. */
    public String address() {
        return HOST + ":" + number;
    }

    InetSocketAddress socketAddress() {
        return socketAddress(number);
    }

    @SuppressWarnings("AddressSelection") // The host is a literal, the one that brokers advertise.
    private static InetSocketAddress socketAddress(int number) {
        return new InetSocketAddress(HOST, number);
    }

    @Override
    public void close() {
        lock.close();
    }
}
