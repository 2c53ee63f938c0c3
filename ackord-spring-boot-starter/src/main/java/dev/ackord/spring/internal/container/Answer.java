package dev.ackord.spring.internal.container;

import dev.ackord.AckordException;
import dev.ackord.listen.Delivery;
import dev.ackord.spring.internal.Batches;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.util.Assert;

/**
 * Spring's {@link Acknowledgment} for one call of a listener. As under Spring, what the listener says during the call
 * takes effect when it returns, except an acknowledgement in {@code MANUAL_IMMEDIATE}. Counts and indexes are the
 * delivery's.
 */
abstract class Answer implements Acknowledgment {
    private final Delivery delivery;
    private final boolean immediate;
    private final int size;
    private final Thread caller = Thread.currentThread();

    private boolean callEnded;
    private int acknowledged;
    private @Nullable Duration nackDelay;

    Answer(Delivery delivery, int size, boolean immediate) {
        this.delivery = delivery;
        this.size = size;
        this.immediate = immediate;
    }

    @Override
    public final void acknowledge() {
        acknowledgeFirst(size);
    }

    final void onEnd(boolean returned) {
        callEnded = true;
        if (!returned) {
            return;
        }
        if (acknowledged > 0 && !immediate) {
            delivery.acknowledgeThrough(acknowledged);
        }
        if (nackDelay != null) {
            delivery.nackFrom(acknowledged, nackDelay);
        }
    }

    final boolean isCommitted() {
        return immediate && acknowledged == size;
    }

    final void acknowledgeFirst(int count) {
        boolean inCall = isInCall();
        if (inCall) {
            acknowledged = Math.max(acknowledged, count);
        }
        if (immediate || !inCall) {
            commit(count);
        }
    }

    /** Acknowledges the records before the index, and has the others delivered again. */
    final void nackFrom(int index, Duration delay) {
        Assert.state(isInCall(), "nack() can only be called on the consumer thread");
        Assert.isTrue(!delay.isNegative(), "sleep cannot be negative");
        acknowledgeFirst(index);
        nackDelay = delay;
    }

    final boolean isInCall() {
        return caller.equals(Thread.currentThread()) && !callEnded;
    }

    private void commit(int count) {
        try {
            delivery.acknowledgeThrough(count);
        } catch (AckordException partitionIsGone) {
            // Only the call that the records belong to should fail for that, not a later one that acknowledges them.
            if (isInCall()) {
                throw partitionIsGone;
            }
        }
    }

    static final class ToRecord extends Answer {
        ToRecord(Delivery delivery, boolean immediate) {
            super(delivery, 1, immediate);
        }

        @Override
        public void nack(Duration sleep) {
            nackFrom(0, sleep);
        }
    }

    static final class ToBatch extends Answer {
        private final List<? extends ConsumerRecord<?, ?>> delivered;
        private final int from;
        private final List<? extends ConsumerRecord<?, ?>> listed;
        private final boolean partialAllowed;
        private int lastPartial = -1;

        /**
         * @param from where in the delivered records this call begins
         * @param listed the list that the listener has, from which a filter may have removed records
         */
        ToBatch(
                Delivery delivery,
                List<? extends ConsumerRecord<?, ?>> delivered,
                int from,
                List<? extends ConsumerRecord<?, ?>> listed,
                boolean immediate) {
            super(delivery, delivered.size(), immediate);
            this.delivered = delivered;
            this.from = from;
            this.listed = listed;
            this.partialAllowed = immediate;
        }

        @Override
        public void acknowledge(int index) {
            checkAbovePartial(index);
            Assert.state(
                    partialAllowed, "Partial batch acknowledgment is only supported with AckMode.MANUAL_IMMEDIATE");
            Assert.isTrue(index < listed.size(), "index out of bounds");
            Assert.state(isInCall(), "Partial batch acknowledgment is only supported on the consumer thread");
            lastPartial = index;
            acknowledgeFirst(
                    index == listed.size() - 1 ? delivered.size() : Batches.indexOf(listed.get(index), delivered) + 1);
        }

        @Override
        public void nack(int index, Duration sleep) {
            checkAbovePartial(index);
            Assert.isTrue(from + index < delivered.size(), "index out of bounds");
            nackFrom(from + index, sleep);
        }

        private void checkAbovePartial(int index) {
            Assert.isTrue(index > lastPartial, "index must not be negative, or below an earlier partial commit");
        }
    }
}
