package dev.ackord.spring.internal.container;

import dev.ackord.listen.Delivery;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.spring.internal.Batches;
import dev.ackord.spring.internal.FilteredListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ListenerType;
import org.springframework.kafka.listener.ListenerUtils;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;

/** Calls a batch listener, and the application's error handler when it fails. */
final class BatchInvoker<K, V> implements SliceHandler<K, V> {
    private final Calls calls;
    private final BatchMessageListener<K, V> listener;
    private final ListenerType type;
    private final @Nullable RecordFilterStrategy<K, V> filter;

    @SuppressWarnings("unchecked")
    BatchInvoker(FilteredListener<K, V> target, Calls calls) {
        this.calls = calls;
        listener = (BatchMessageListener<K, V>) target.listener();
        type = ListenerUtils.determineListenerType(listener);
        filter = target.filter();
    }

    @Override
    public Form form() {
        return Form.BATCH;
    }

    @Override
    public boolean acknowledges() {
        return calls.manual;
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        Attempt first = new Attempt(records, 0, delivery);
        RuntimeException failure = first.call();
        if (failure == null) {
            return;
        }
        CommonErrorHandler handler = calls.errorHandler(first.answer);
        if (handler == null) {
            throw forAckord(failure, records, delivery);
        }
        try {
            resolve(handler, failure, first);
        } finally {
            handler.clearThreadState();
        }
    }

    private static Exception forAckord(
            RuntimeException failure, List<? extends ConsumerRecord<?, ?>> records, Delivery delivery) {
        Exception cause = failure.getCause() instanceof Exception thrown ? thrown : failure;
        int blamed = Batches.blamedIndex(failure, records);
        if (blamed < 0) {
            return cause;
        }
        delivery.acknowledgeThrough(blamed);
        return new RecordFailedException(records.get(blamed), cause);
    }

    /** All tries run on this thread, because Spring's error handler counts them by thread. */
    private void resolve(CommonErrorHandler handler, RuntimeException firstFailure, Attempt first)
            throws InterruptedException {
        Delivery delivery = first.delivery;
        Attempt attempt = first;
        for (RuntimeException failure = firstFailure; failure != null; failure = attempt.call()) {
            int done = attempt.from + attempt.handOver(handler, failure);
            delivery.acknowledgeThrough(done);
            if (done == first.records.size()) {
                return;
            }
            calls.awaitRetry(first.records.get(done), delivery);
            attempt = new Attempt(delivery.reread(first.records), done, delivery);
        }
    }

    /** A try at the delivered records from one index on. */
    private final class Attempt {
        private final List<ConsumerRecord<K, V>> records;
        private final int from;
        private final List<ConsumerRecord<K, V>> batch;
        private final Delivery delivery;
        private @Nullable Answer answer;
        private boolean emptied;

        Attempt(List<ConsumerRecord<K, V>> records, int from, Delivery delivery) {
            this.records = records;
            this.from = from;
            this.delivery = delivery;
            batch = records.subList(from, records.size());
            batch.forEach(calls::addListenerInfo);
        }

        /** Returns the failure, if any. */
        @Nullable
        RuntimeException call() {
            // Filters and listeners change the list that they get.
            List<ConsumerRecord<K, V>> listed = new ArrayList<>(batch);
            Answer current = calls.manual ? new Answer.ToBatch(delivery, records, from, listed, calls.immediate) : null;
            answer = current;
            Object sample = calls.meter.start();
            RuntimeException failure = null;
            try {
                filterAndInvoke(listed, current);
            } catch (RuntimeException e) {
                failure = calls.decorate(e);
            }
            calls.meter.end(sample, null, failure);
            if (current != null) {
                current.onEnd(failure == null);
            }
            if (failure == null && emptied) {
                delivery.discard();
            }
            return failure;
        }

        @SuppressWarnings("unchecked")
        private void filterAndInvoke(List<ConsumerRecord<K, V>> listed, @Nullable Answer current) {
            if (listener.wantsPollResult()) {
                listener.onMessage(Batches.asPoll(batch), current, (Consumer<K, V>) calls.consumer);
                return;
            }
            List<ConsumerRecord<K, V>> kept = filter == null ? listed : filter.filterBatch(listed);
            emptied = kept.isEmpty();
            if (emptied && current != null && filter != null && filter.ignoreEmptyBatch()) {
                current.acknowledge();
                return;
            }
            switch (type) {
                case ACKNOWLEDGING_CONSUMER_AWARE -> listener.onMessage(kept, current, calls.consumer);
                case ACKNOWLEDGING -> listener.onMessage(kept, current);
                case CONSUMER_AWARE -> listener.onMessage(kept, calls.consumer);
                case SIMPLE -> listener.onMessage(kept);
            }
        }

        /** Returns how many records, from the batch's first, the handler is through with. */
        int handOver(CommonErrorHandler handler, RuntimeException failure) {
            Map<Object, Object> commits = new HashMap<>();
            Consumer<K, V> consumer = calls.view.forErrorHandler(delivery, commits);
            ConsumerRecords<K, V> poll = Batches.asPoll(batch);
            try {
                if (handler.seeksAfterHandling()) {
                    handler.handleBatch(failure, poll, consumer, calls.container, this::callOrThrow);
                    return batch.size();
                }
                return batch.size()
                        - handler.handleBatchAndReturnRemaining(
                                        failure, poll, consumer, calls.container, this::callOrThrow)
                                .count();
            } catch (RuntimeException notWithAll) {
                return countCommitted(commits);
            }
        }

        private void callOrThrow() {
            RuntimeException failure = call();
            if (failure != null) {
                throw failure;
            }
        }

        /** The handler commits a prefix of the batch. Under key ordering its offsets need not rise. */
        private int countCommitted(Map<Object, Object> commits) {
            for (int count = batch.size(); count > 0; count--) {
                ConsumerRecord<K, V> last = batch.get(count - 1);
                if (commits.get(Batches.partitionOf(last)) instanceof OffsetAndMetadata commit
                        && commit.offset() == last.offset() + 1) {
                    return count;
                }
            }
            return 0;
        }
    }
}
