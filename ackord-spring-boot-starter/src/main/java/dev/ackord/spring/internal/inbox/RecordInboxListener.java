package dev.ackord.spring.internal.inbox;

import dev.ackord.listen.RecordFailedException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.AcknowledgingConsumerAwareMessageListener;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.listener.adapter.RecordMessagingMessageListenerAdapter;
import org.springframework.kafka.support.Acknowledgment;

/** Calls a record listener for new events only, in the inbox's transaction. */
public final class RecordInboxListener<K, V> extends InboxListener
        implements AcknowledgingConsumerAwareMessageListener<K, V> {
    private final RecordMessagingMessageListenerAdapter<K, V> adapter;
    private final InboxTransactions transactions;
    private final boolean sharing;

    RecordInboxListener(
            RecordMessagingMessageListenerAdapter<K, V> adapter, InboxTransactions transactions, boolean sharing) {
        super(adapter);
        this.adapter = adapter;
        this.transactions = transactions;
        this.sharing = sharing;
    }

    @Override
    public void onMessage(
            ConsumerRecord<K, V> record, @Nullable Acknowledgment acknowledgment, @Nullable Consumer<?, ?> consumer) {
        HeldAnswer answer = new HeldAnswer();
        try {
            List<ConsumerRecord<K, V>> alone = List.of(record);
            boolean ran = transactions.run(alone, () -> alone, fresh -> {
                adapter.onMessage(record, acknowledgment == null ? null : answer, consumer);
                answer.rollBackIfNacked();
            });
            if (acknowledgment != null) {
                answer.release(acknowledgment, ran);
            }
        } catch (HeldAnswer.Nacked nacked) {
            Objects.requireNonNull(acknowledgment).nack(nacked.delay);
        } catch (RecordFailedException e) {
            throw InboxTransactions.unidentified(e);
        }
    }

    public boolean sharesTransactions() {
        return sharing;
    }

    /** One transaction for all. The caller is given the bare listener and each new event, to call the one with the other. */
    public void applyTogether(
            List<ConsumerRecord<K, V>> records,
            Supplier<List<ConsumerRecord<K, V>>> again,
            BiConsumer<MessageListener<K, V>, ConsumerRecord<K, V>> caller) {
        transactions.run(records, again, fresh -> {
            for (ConsumerRecord<K, V> record : fresh) {
                caller.accept(adapter, record);
                transactions.endRecord();
            }
        });
    }
}
