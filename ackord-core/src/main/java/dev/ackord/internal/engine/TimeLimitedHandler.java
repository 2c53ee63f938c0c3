package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.SliceHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Interrupts a call that runs too long. A call that ignores the interrupt keeps its lane until it ends, so that order
 * holds; and one that still returns normally has done its records.
 */
record TimeLimitedHandler<K, V>(SliceHandler<K, V> handler, Duration limit, ScheduledExecutorService timer)
        implements SliceHandler<K, V> {

    @Override
    public Form form() {
        return handler.form();
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        Alarm alarm = new Alarm();
        Future<?> scheduled = timer.schedule(alarm::ring, limit.toNanos(), TimeUnit.NANOSECONDS);
        try {
            handler.handle(records, delivery);
        } catch (Exception e) {
            if (!alarm.disarm()) {
                throw e;
            }
            // Not as the cause: an interrupted socket would pass for an outage, which spends no attempt.
            AckordException timedOut = new AckordException("The handler ran for longer than its limit of " + limit);
            timedOut.addSuppressed(e);
            throw timedOut;
        } finally {
            scheduled.cancel(false);
            if (alarm.disarm()) {
                Thread.interrupted();
            }
        }
    }

    private static final class Alarm {
        private final Thread worker = Thread.currentThread();
        private boolean armed = true;
        private boolean rang;

        synchronized void ring() {
            if (armed) {
                rang = true;
                worker.interrupt();
            }
        }

        /** Returns whether it rang. */
        synchronized boolean disarm() {
            armed = false;
            return rang;
        }
    }
}
