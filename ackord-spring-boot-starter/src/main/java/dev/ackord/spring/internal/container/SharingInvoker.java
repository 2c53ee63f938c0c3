package dev.ackord.spring.internal.container;

import dev.ackord.listen.Delivery;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.spring.Engine;
import dev.ackord.spring.internal.FilteredListener;
import dev.ackord.spring.internal.inbox.RecordInboxListener;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the records of an {@code @Inbox} listener one transaction between them, and one each if that fails. */
record SharingInvoker<K, V>(RecordInboxListener<K, V> inbox, RecordInvoker<K, V> single) implements SliceHandler<K, V> {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    @SuppressWarnings("unchecked")
    static <K, V> SliceHandler<K, V> ifWanted(FilteredListener<K, V> target, RecordInvoker<K, V> single) {
        return target.listener() instanceof RecordInboxListener<?, ?> inbox && inbox.sharesTransactions()
                ? new SharingInvoker<>((RecordInboxListener<K, V>) inbox, single)
                : single;
    }

    @Override
    public Form form() {
        return Form.GROUP;
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws InterruptedException {
        if (records.size() == 1) {
            single.deliver(records, 0, delivery);
            return;
        }
        try {
            inbox.applyTogether(admitted(records), () -> admitted(delivery.reread(records)), single::tryOnce);
        } catch (RuntimeException e) {
            LOG.debug(
                    "A shared transaction failed with {}, so its records run one by one",
                    e.getClass().getName());
            deliverEach(delivery.reread(records), delivery);
        }
    }

    private List<ConsumerRecord<K, V>> admitted(List<ConsumerRecord<K, V>> records) {
        return records.stream().filter(single::admits).toList();
    }

    private void deliverEach(List<ConsumerRecord<K, V>> records, Delivery delivery) throws InterruptedException {
        for (int i = 0; i < records.size(); i++) {
            if (delivery.isEnding()) {
                throw new RecordFailedException(records.get(i), new ErrorHandling.HandedBack());
            }
            single.deliver(records, i, delivery);
        }
    }
}
