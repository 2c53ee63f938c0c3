package dev.ackord.docs;

import dev.ackord.Ackord;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.FailureKind;
import dev.ackord.listen.InvalidRecordException;
import dev.ackord.listen.Listener;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.RecordFailedException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The listener's snippets in the docs, here so that they compile. */
abstract class ListenerExamples {
    static final class RateLimitedException extends IOException {}

    abstract void ship(String order) throws IOException;

    abstract CompletableFuture<Void> shipLater(String order);

    abstract String price(String order);

    void basic() throws InterruptedException {
        // docs:start listener-basic
        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", "localhost:9092"))) {
            Listener listener = ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                    .topics("orders")
                    .ordering(Ordering.KEY)
                    .concurrency(64)
                    .start(order -> ship(order.value()));
            Runtime.getRuntime().addShutdownHook(new Thread(listener::close));
            listener.awaitTermination();
        }
        // docs:end
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void manual(Ackord ackord) {
        // docs:start listener-manual
        ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .ackMode(AckMode.MANUAL)
                .startManual((order, ack) -> shipLater(order.value()).whenComplete((result, failure) -> {
                    if (failure == null) {
                        ack.acknowledge();
                    } else {
                        ack.nack(Duration.ofSeconds(5));
                    }
                }));
        // docs:end
    }

    void batch(Ackord ackord) {
        // docs:start listener-batch
        ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .startBatch(orders -> {
                    for (ConsumerRecord<String, String> order : orders) {
                        try {
                            ship(order.value());
                        } catch (IOException e) {
                            throw new RecordFailedException(order, e);
                        }
                    }
                });
        // docs:end
    }

    void failures(Ackord ackord) {
        // docs:start listener-failures
        ackord.listener("shipping", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .attempts(5)
                .neverRetry(NumberFormatException.class)
                .classify(e -> e instanceof RateLimitedException ? FailureKind.OUTAGE : null)
                .validate(order -> {
                    if (order.key() == null) {
                        throw new InvalidRecordException("An order needs a key");
                    }
                })
                .start(order -> ship(order.value()));
        // docs:end
    }

    void transform(Ackord ackord) {
        // docs:start transform
        ackord.listener("pricing", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .ordering(Ordering.KEY)
                .concurrency(64)
                .startTransform(
                        new StringSerializer(),
                        new StringSerializer(),
                        order -> List.of(new ProducerRecord<>("priced-orders", order.key(), price(order.value()))));
        // docs:end
    }
}
