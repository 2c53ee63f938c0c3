package dev.ackord.spring.internal.inbox;

import dev.ackord.internal.Failures;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.spring.internal.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.BatchAcknowledgingConsumerAwareMessageListener;
import org.springframework.kafka.listener.BatchListenerFailedException;
import org.springframework.kafka.listener.adapter.BatchMessagingMessageListenerAdapter;
import org.springframework.kafka.support.Acknowledgment;

/** Calls a batch listener with the new events of each batch, in the inbox's transaction. */
final class BatchInboxListener<K, V> extends InboxListener
        implements BatchAcknowledgingConsumerAwareMessageListener<K, V> {
    private final BatchMessagingMessageListenerAdapter<K, V> adapter;
    private final InboxTransactions transactions;

    BatchInboxListener(BatchMessagingMessageListenerAdapter<K, V> adapter, InboxTransactions transactions) {
        super(adapter);
        this.adapter = adapter;
        this.transactions = transactions;
    }

    @Override
    public void onMessage(
            List<ConsumerRecord<K, V>> records,
            @Nullable Acknowledgment acknowledgment,
            @Nullable Consumer<?, ?> consumer) {
        HeldAnswer answer = acknowledgment == null ? null : new HeldAnswer();
        try {
            boolean ran = !records.isEmpty() && apply(records, answer, consumer);
            if (answer != null && acknowledgment != null) {
                answer.release(acknowledgment, ran);
            }
        } catch (HeldAnswer.Nacked nacked) {
            Objects.requireNonNull(acknowledgment).nack(0, nacked.delay);
        }
    }

    /**
     * Error handlers take the records before a blamed one as done, but those have just rolled back with it. So they get
     * a transaction of their own before the blame is passed on.
     */
    private boolean apply(
            List<ConsumerRecord<K, V>> records, @Nullable HeldAnswer answer, @Nullable Consumer<?, ?> consumer) {
        List<ConsumerRecord<K, V>> given = new ArrayList<>();
        int blamed;
        RuntimeException cause;
        try {
            return transactions.run(records, () -> records, fresh -> {
                given.clear();
                given.addAll(fresh);
                invoke(fresh, answer, consumer);
            });
        } catch (RecordFailedException e) {
            blamed = IntStream.range(0, records.size())
                    .filter(i -> e.names(records.get(i)))
                    .findFirst()
                    .orElseThrow(() -> e);
            cause = InboxTransactions.unidentified(e);
        } catch (RuntimeException e) {
            int index = Batches.blamedIndex(e, given);
            if (index < 0) {
                throw withoutBlame(e);
            }
            blamed = Batches.indexOf(given.get(index), records);
            cause = e;
        }
        if (blamed > 0) {
            apply(records.subList(0, blamed), answer == null ? null : new HeldAnswer(), consumer);
        }
        throw new BatchListenerFailedException("The inbox rolled this record back", cause, records.get(blamed));
    }

    /** An index beyond the new events could still be one in the whole batch, and be believed. */
    private static RuntimeException withoutBlame(RuntimeException failure) {
        return Failures.causes(failure).stream().anyMatch(BatchListenerFailedException.class::isInstance)
                ? new BatchListenerFailedException("The listener blamed a record that it was not given", failure, -1)
                : failure;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Both containers always pass a consumer.
    private void invoke(
            List<ConsumerRecord<K, V>> fresh, @Nullable HeldAnswer answer, @Nullable Consumer<?, ?> consumer) {
        if (answer != null) {
            answer.forget();
        }
        if (adapter.wantsPollResult()) {
            adapter.onMessage(Batches.asPoll(fresh), answer, (Consumer<K, V>) consumer);
        } else {
            adapter.onMessage(new ArrayList<>(fresh), answer, consumer);
        }
        if (answer != null) {
            answer.rollBackIfNacked();
        }
    }
}
