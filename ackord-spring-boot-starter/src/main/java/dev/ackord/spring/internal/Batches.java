package dev.ackord.spring.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ackord.internal.Failures;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.listener.BatchListenerFailedException;

/** Batches in the two shapes that Spring knows, and the record that a batch listener blames. */
public final class Batches {
    private Batches() {}

    /** The result iterates in the list's order, so that an index means the same in both. */
    @SuppressWarnings({"deprecation", "removal"}) // Kafka 3.9 has no other constructor.
    public static <K, V> ConsumerRecords<K, V> asPoll(List<ConsumerRecord<K, V>> records) {
        return new ConsumerRecords<>(
                records.stream().collect(groupingBy(Batches::partitionOf, LinkedHashMap::new, toList()))) {
            @Override
            public Iterator<ConsumerRecord<K, V>> iterator() {
                return Collections.unmodifiableList(records).iterator();
            }
        };
    }

    public static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }

    /** The index that a {@link BatchListenerFailedException} among the causes points at, or -1. */
    public static int blamedIndex(Throwable failure, List<? extends ConsumerRecord<?, ?>> batch) {
        for (Throwable cause : Failures.causes(failure)) {
            if (cause instanceof BatchListenerFailedException blame) {
                ConsumerRecord<?, ?> record = blame.getRecord();
                int index = record == null ? blame.getIndex() : indexOf(record, batch);
                return index >= 0 && index < batch.size() ? index : -1;
            }
        }
        return -1;
    }

    /** By topic, partition and offset; -1 if it is not there. */
    public static int indexOf(ConsumerRecord<?, ?> record, List<? extends ConsumerRecord<?, ?>> batch) {
        for (int i = 0; i < batch.size(); i++) {
            if (batch.get(i).offset() == record.offset()
                    && partitionOf(batch.get(i)).equals(partitionOf(record))) {
                return i;
            }
        }
        return -1;
    }
}
