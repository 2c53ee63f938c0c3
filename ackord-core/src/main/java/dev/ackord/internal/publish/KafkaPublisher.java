package dev.ackord.internal.publish;

import dev.ackord.AckordException;
import dev.ackord.EventIds;
import dev.ackord.Telemetry;
import dev.ackord.internal.Clients;
import dev.ackord.internal.Failures;
import dev.ackord.internal.Topics;
import dev.ackord.internal.WeakTopicException;
import dev.ackord.publish.Durability;
import dev.ackord.publish.Publisher;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.Serializer;

/** A producer that checks each topic once, stamps each record, and lets no failure pass unseen. */
public final class KafkaPublisher<K, V> implements Publisher<K, V> {
    private static final long DEFAULT_CHECK_MILLIS = 60_000;

    /** A user who sets max.block.ms to 0 must still be able to get a topic checked. */
    private static final long SHORTEST_CHECK_MILLIS = 1_000;

    private final Clients clients;
    private final Durability durability;
    private final Topics topics;
    private final Producer<K, V> producer;
    private final FailureExplainer explainer;
    private final UnseenFailures unseen = new UnseenFailures();
    private final Set<String> checkedTopics = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public KafkaPublisher(
            Clients clients, Serializer<K> keySerializer, Serializer<V> valueSerializer, Durability durability) {
        Map<String, Object> settings = clients.producerSettings(durability);
        if (settings.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG) != null) {
            throw new AckordException("A publisher runs no Kafka transactions. Remove transactional.id, and use a"
                    + " listener's startTransform or the outbox to publish atomically.");
        }
        this.clients = clients;
        this.durability = durability;
        this.topics = clients.topics().within(checkTimeout(settings));
        this.explainer = new FailureExplainer(clients.topics());
        this.producer = Clients.create(() -> new KafkaProducer<>(settings, keySerializer, valueSerializer));
    }

    /** Anything but a plain number, such as a config provider's placeholder, is the producer's to judge. */
    private static Duration checkTimeout(Map<String, Object> settings) {
        String maxBlock =
                String.valueOf(settings.get(ProducerConfig.MAX_BLOCK_MS_CONFIG)).trim();
        long millis = maxBlock.matches("\\d{1,18}") ? Long.parseLong(maxBlock) : DEFAULT_CHECK_MILLIS;
        return Duration.ofMillis(Math.max(millis, SHORTEST_CHECK_MILLIS));
    }

    @Override
    public CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record) {
        return send(record, EventIds.fresh());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    public CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record, String eventId) {
        if (closed) {
            throw new IllegalStateException("This publisher is closed.");
        }
        String topic = record.topic();
        if (!checkedTopics.contains(topic)) {
            check(topic);
        }
        // This constructor copies the headers, so the caller's record can be sent again.
        ProducerRecord<K, V> copy = new ProducerRecord<>(
                topic, record.partition(), record.timestamp(), record.key(), record.value(), record.headers());
        EventIds.stamp(copy.headers(), eventId);
        Telemetry.Send observed = clients.telemetry().sending(topic, copy.headers());
        SendFuture<RecordMetadata> future = new SendFuture<>(unseen);
        Thread caller = Thread.currentThread();
        try {
            producer.send(copy, (metadata, failure) -> {
                if (failure == null) {
                    future.complete(metadata);
                } else {
                    // The producer calls back on the caller's thread for a record that it never queued.
                    boolean queued = !Thread.currentThread().equals(caller) || FailureExplainer.onNetworkThread();
                    explainer.explain(topic, metadata.partition(), eventId, queued, failure, future::fail);
                }
                observed.ended(failure);
            });
        } catch (RuntimeException e) {
            observed.ended(e);
            throw Failures.explain(e);
        }
        return future;
    }

    /** A missing topic is refused even when any will do: the broker would create it, with one replica, from a typo. */
    private void check(String topic) {
        if (durability == Durability.REPLICATED || durability == Durability.WITHOUT_IDEMPOTENCE) {
            Optional<String> weakness = topics.weakness(topic);
            if (weakness.isPresent()) {
                throw new WeakTopicException(weakness.get() + " Or accept the risk with Durability.ANY_TOPIC.");
            }
        } else {
            topics.existing(topic);
        }
        checkedTopics.add(topic);
    }

    @Override
    public void flush() {
        producer.flush();
        explainer.awaitExplained();
        unseen.throwIfAny();
    }

    @Override
    public void close() {
        closed = true;
        try {
            producer.close();
        } finally {
            clients.disown(this);
        }
        explainer.awaitExplained();
        unseen.throwIfAny();
    }
}
