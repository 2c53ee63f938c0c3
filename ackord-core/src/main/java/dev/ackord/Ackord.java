package dev.ackord;

import dev.ackord.internal.Clients;
import dev.ackord.internal.publish.KafkaPublisher;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.publish.Durability;
import dev.ackord.publish.Publisher;
import java.util.Map;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/** One Kafka cluster, and the source of its publishers and listeners. Any thread may use it. */
public final class Ackord implements AutoCloseable {
    static {
        Clients.reachThrough(ackord -> ackord.clients);
    }

    private final Clients clients;

    private Ackord(Clients clients) {
        this.clients = clients;
    }

    /**
     * Connects with Kafka's own client settings, of which only {@code bootstrap.servers} is needed. Each setting goes to
     * the clients that know it; the prefix {@code producer.}, {@code consumer.} or {@code admin.} aims it at one kind.
     * If the cluster does not answer within five seconds, this warns and returns, and the clients keep trying.
     *
     * @throws AckordException if a setting is invalid, or the cluster refuses the credentials
     */
    public static Ackord connect(Map<String, ?> settings) {
        return connect(settings, Telemetry.NONE);
    }

    /** As {@link #connect(Map)}, with metrics and tracing: see {@link MicrometerTelemetry}. */
    public static Ackord connect(Map<String, ?> settings, Telemetry telemetry) {
        return new Ackord(Clients.connect(settings, telemetry));
    }

    /** As {@link #connect(Map, Telemetry)}, but returns at once. Refused credentials show only on first use. */
    public static Ackord connectLazily(Map<String, ?> settings, Telemetry telemetry) {
        return new Ackord(Clients.unchecked(settings, telemetry));
    }

    /** A publisher whose acknowledged records survive the loss of a broker. */
    public <K, V> Publisher<K, V> publisher(Serializer<K> keySerializer, Serializer<V> valueSerializer) {
        return publisher(keySerializer, valueSerializer, Durability.REPLICATED);
    }

    /** A publisher that promises only what {@code durability} says. */
    public <K, V> Publisher<K, V> publisher(
            Serializer<K> keySerializer, Serializer<V> valueSerializer, Durability durability) {
        return clients.adopt(new KafkaPublisher<>(clients, keySerializer, valueSerializer, durability));
    }

    /**
     * Begins a listener in that consumer group. Its workers share the deserializers, which must be thread-safe if the
     * concurrency is above 1.
     */
    public <K, V> ListenerBuilder<K, V> listener(
            String group, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        return new ListenerBuilder<>(this, group, keyDeserializer, valueDeserializer);
    }

    /**
     * Creates a topic with three replicas, {@code min.insync.replicas=2} and no unclean election. A cluster of fewer
     * than three brokers, counting those that are down, gets one replica on each.
     *
     * @return false if the topic exists, in which case it is left as it is
     */
    public boolean createTopic(String name, int partitions) {
        return clients.topics().createDurable(name, partitions, Map.of());
    }

    /**
     * Closes the listeners and then the publishers that are still open, so that handlers can publish until they end.
     *
     * @throws AckordException if a send failed and nobody looked; everything is closed all the same
     */
    @Override
    public void close() {
        clients.close();
    }
}
