package dev.ackord.listen;

import java.time.Duration;

/** Runs one handler under any ack mode. */
final class AckModes {
    static final int HANDLER_MILLIS = 4;

    private static final int POLL = 20;
    private static final int WORKERS = 4;
    private static final int ACK_COUNT = 50;
    private static final Duration ACK_TIME = Duration.ofMillis(200);

    private AckModes() {}

    /** Settings that make each mode's {@link #bound} small. */
    static <K, V> ListenerBuilder<K, V> bounded(ListenerBuilder<K, V> listener, AckMode mode) {
        return listener.ordering(Ordering.KEY)
                .concurrency(WORKERS)
                .setting("max.poll.records", POLL)
                .ackMode(mode)
                .ackTime(ACK_TIME)
                .ackCount(ACK_COUNT);
    }

    /** How many records a crash may repeat, as the guarantees state it, if each takes {@link #HANDLER_MILLIS}. */
    static int bound(AckMode mode) {
        int batch = 2 * POLL + WORKERS * POLL;
        int inAckTime = (int) (ACK_TIME.toMillis() / HANDLER_MILLIS * WORKERS);
        return switch (mode) {
            case RECORD, MANUAL_IMMEDIATE -> WORKERS;
            case BATCH, MANUAL -> batch;
            case TIME -> inAckTime + batch;
            case COUNT -> ACK_COUNT + batch;
            case COUNT_TIME -> Math.min(inAckTime, ACK_COUNT) + batch;
            case AT_MOST_ONCE -> 0;
        };
    }

    static <K, V> Listener start(ListenerBuilder<K, V> listener, AckMode mode, RecordHandler<K, V> handler) {
        if (!mode.isManual()) {
            return listener.start(handler);
        }
        return listener.startManual((record, acknowledgment) -> {
            handler.handle(record);
            acknowledgment.acknowledge();
        });
    }
}
