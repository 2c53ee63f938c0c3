package dev.ackord.internal.engine;

import static org.apache.kafka.clients.consumer.ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.FETCH_MAX_BYTES_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_PROTOCOL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.METADATA_MAX_AGE_CONFIG;

import dev.ackord.AckordException;
import dev.ackord.internal.Clients;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;

/** The user's consumer settings over the listener's defaults. */
public final class ConsumerSettings {
    private static final Map<String, Object> DEFAULTS = Map.of(
            ENABLE_AUTO_COMMIT_CONFIG,
            false,
            AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ISOLATION_LEVEL_CONFIG,
            "read_committed",
            // A topic that a broker creates by itself has one replica.
            ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            false,
            // The client keeps a whole fetch response for as long as one partition in it is paused.
            FETCH_MAX_BYTES_CONFIG,
            8 << 20,
            MAX_PARTITION_FETCH_BYTES_CONFIG,
            fetchesAheadForEveryPartition() ? 128 << 10 : 512 << 10,
            // A resumed partition waits behind the idle fetch of the others.
            FETCH_MAX_WAIT_MS_CONFIG,
            100,
            // New partitions, and new topics that match a pattern, go unread for this long.
            METADATA_MAX_AGE_CONFIG,
            30_000);

    private static final ConfigDef KAFKA = ConsumerConfig.configDef();

    private final Map<String, Object> settings = new HashMap<>(DEFAULTS);
    private final StartPolicy startPolicy;

    public ConsumerSettings(String group, Map<String, Object> given, int bufferRecords) {
        settings.putAll(given);
        settings.put(GROUP_ID_CONFIG, group);
        if ((Boolean) parsed(ENABLE_AUTO_COMMIT_CONFIG)) {
            throw new IllegalStateException("enable.auto.commit=true commits records that are not done. Remove it; to"
                    + " commit on a timer, use ackMode(AckMode.TIME).");
        }
        // One poll from a blocked partition must leave room for the others.
        settings.put(MAX_POLL_RECORDS_CONFIG, Math.min(maxPollRecords(), Math.max(1, bufferRecords / 2)));
        if ("classic".equalsIgnoreCase((String) parsed(GROUP_PROTOCOL_CONFIG))) {
            // A member hears of a rebalance by heartbeat, and must still drain and rejoin within the poll interval.
            long inTime = Math.min(
                    (Integer) parsed(HEARTBEAT_INTERVAL_MS_CONFIG),
                    maxPollInterval().toMillis() / 4);
            settings.putIfAbsent(HEARTBEAT_INTERVAL_MS_CONFIG, (int) Math.max(1, inTime));
        }
        startPolicy = StartPolicy.parse((String) parsed(AUTO_OFFSET_RESET_CONFIG));
        // With a policy of its own the client would also reset silently, after truncation or retention.
        settings.put(AUTO_OFFSET_RESET_CONFIG, "none");
    }

    /** A 3.9 client does, where later ones leave a broker alone until its last fetch is used up. */
    private static boolean fetchesAheadForEveryPartition() {
        return Stream.of(ConsumerRecords.class.getMethods())
                .noneMatch(method -> method.getName().equals("nextOffsets"));
    }

    /** Kafka's own values for the settings whose defaults the listener changes. */
    public static Map<String, Object> kafkaDefaults() {
        Map<String, Object> values = KAFKA.defaultValues();
        values.keySet().retainAll(DEFAULTS.keySet());
        return values;
    }

    public int maxPollRecords() {
        return (Integer) parsed(MAX_POLL_RECORDS_CONFIG);
    }

    Duration maxPollInterval() {
        return Duration.ofMillis((Integer) parsed(MAX_POLL_INTERVAL_MS_CONFIG));
    }

    StartPolicy startPolicy() {
        return startPolicy;
    }

    Consumer<byte[], byte[]> createConsumer(Deserializer<byte[]> values) {
        return Clients.create(() -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), values));
    }

    Object parsed(String name) {
        ConfigDef.ConfigKey key = Objects.requireNonNull(KAFKA.configKeys().get(name));
        try {
            return ConfigDef.parseType(name, settings.getOrDefault(name, key.defaultValue), key.type);
        } catch (ConfigException e) {
            throw new AckordException(String.valueOf(e.getMessage()), e);
        }
    }
}
