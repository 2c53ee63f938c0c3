package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.time.Duration;
import java.util.List;

/** Poll, handle, commit: a {@code KafkaConsumer} with nothing around it. */
public record RawLoop() implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        return Loop.start(running -> {
            try (var consumer = Clients.consumer(pass)) {
                consumer.subscribe(List.of(pass.topic()));
                while (running.getAsBoolean()) {
                    var records = consumer.poll(Duration.ofMillis(100));
                    records.forEach(record -> pass.handle(record.value()));
                    if (!records.isEmpty()) {
                        consumer.commitSync(records.nextOffsets());
                    }
                }
            }
        });
    }
}
