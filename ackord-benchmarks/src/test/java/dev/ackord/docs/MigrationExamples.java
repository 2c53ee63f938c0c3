package dev.ackord.docs;

import dev.ackord.Ackord;
import dev.ackord.listen.Listener;
import dev.ackord.listen.Ordering;
import io.confluent.parallelconsumer.ParallelConsumerOptions;
import io.confluent.parallelconsumer.ParallelConsumerOptions.ProcessingOrder;
import io.confluent.parallelconsumer.ParallelStreamProcessor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The snippets of the pages on moving to Ackord, here so that they compile beside Parallel Consumer. */
abstract class MigrationExamples {
    volatile boolean running = true;

    abstract void ship(String order);

    void loop() {
        // docs:start loop-before
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", "localhost:9092",
                "group.id", "shipping",
                "enable.auto.commit", false);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (running) {
                for (ConsumerRecord<String, String> order : consumer.poll(Duration.ofSeconds(1))) {
                    ship(order.value());
                }
                consumer.commitSync();
            }
        }
        // docs:end
    }

    void insteadOfTheLoop() throws InterruptedException {
        // docs:start loop-after
        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", "localhost:9092"))) {
            Runtime.getRuntime().addShutdownHook(new Thread(ackord::close));
            ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                    .topics("orders")
                    .start(order -> ship(order.value()))
                    .awaitTermination();
        }
        // docs:end
    }

    AutoCloseable parallelConsumer(Map<String, Object> settings) {
        // docs:start parallel-before
        var options = ParallelConsumerOptions.<String, String>builder()
                .consumer(new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer()))
                .ordering(ProcessingOrder.KEY)
                .maxConcurrency(200)
                .build();
        var processor = ParallelStreamProcessor.createEosStreamProcessor(options);
        processor.subscribe(List.of("orders"));
        processor.poll(context -> ship(context.value()));
        // docs:end
        return processor;
    }

    AutoCloseable insteadOfParallelConsumer(Map<String, Object> settings) {
        // docs:start parallel-after
        Ackord ackord = Ackord.connect(settings);
        Listener listener = ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .ordering(Ordering.KEY)
                .concurrency(200)
                .retryForever()
                .start(order -> ship(order.value()));
        // docs:end
        return listener;
    }
}
