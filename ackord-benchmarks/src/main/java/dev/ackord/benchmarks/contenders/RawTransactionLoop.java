package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A consumer and a transactional producer with nothing around them: no retries, and no care for rebalances. */
public record RawTransactionLoop() implements Contender {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    public AutoCloseable start(Pass pass) {
        Copy copy = new Copy(pass);
        return Loop.start(running -> {
            try (var consumer = Clients.consumer(pass);
                    var producer = Clients.producer(pass.transactionalSettings())) {
                producer.initTransactions();
                consumer.subscribe(List.of(pass.topic()));
                while (running.getAsBoolean()) {
                    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
                    producer.beginTransaction();
                    long due = System.nanoTime() + Copy.COMMIT_INTERVAL.toNanos();
                    while (due - System.nanoTime() > 0) {
                        var records = consumer.poll(Duration.ofMillis(10));
                        records.forEach(record -> producer.send(copy.of(record)));
                        offsets.putAll(records.nextOffsets());
                    }
                    producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
                    producer.commitTransaction();
                }
            }
        });
    }
}
