package dev.ackord.lab;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.storage.internals.log.LogConfig;

/** What a setting applies to. */
public enum Side {
    PRODUCER,
    CONSUMER,
    TOPIC;

    /** Not a topic setting in Kafka, but one in the lab. */
    static final String REPLICATION_FACTOR = "replication.factor";

    /** The lab touches only its own brokers, and has to find its records again. */
    private static final Set<String> FIXED = Set.of(
            "bootstrap.servers",
            "security.protocol",
            "group.id",
            "group.instance.id",
            "transactional.id",
            "key.serializer",
            "value.serializer",
            "key.deserializer",
            "value.deserializer");

    public String prefix() {
        return name().toLowerCase(Locale.ROOT) + ".";
    }

    /** Kafka's definitions of this side's settings, by their names without the prefix. */
    public Map<String, ConfigKey> definitions() {
        return switch (this) {
            case PRODUCER -> ProducerConfig.configDef().configKeys();
            case CONSUMER -> ConsumerConfig.configDef().configKeys();
            case TOPIC -> {
                var replicas = ConfigDef.Range.between(1, Lab.BROKERS);
                var all = new ConfigDef()
                        .define(
                                REPLICATION_FACTOR,
                                ConfigDef.Type.INT,
                                Lab.BROKERS,
                                replicas,
                                ConfigDef.Importance.HIGH,
                                "");
                LogConfig.configKeys().values().forEach(all::define);
                yield all.configKeys();
            }
        };
    }

    /** This side's share of the settings, without the prefix. */
    Map<String, String> select(Map<String, String> settings) {
        Map<String, String> own = new HashMap<>();
        settings.forEach((key, value) -> {
            if (key.startsWith(prefix())) {
                own.put(key.substring(prefix().length()), value);
            }
        });
        return own;
    }

    /** Throws a {@link ConfigException} for what the lab or a client would refuse, before any broker is started. */
    static void checkTogether(Map<String, String> settings) {
        for (Side side : values()) {
            for (String key : side.select(settings).keySet()) {
                if (FIXED.contains(key)) {
                    throw new ConfigException(side.prefix() + key + " cannot be changed: the lab sets it itself");
                }
            }
        }
        var unusedProducer = producerConfig(settings, "localhost:1");
        var unusedConsumer = consumerConfig(settings, "localhost:1");
    }

    static ProducerConfig producerConfig(Map<String, String> settings, String bootstrapServers) {
        Map<String, Object> all = new HashMap<>(PRODUCER.select(settings));
        all.put("bootstrap.servers", bootstrapServers);
        all.put("key.serializer", StringSerializer.class);
        all.put("value.serializer", StringSerializer.class);
        return new ProducerConfig(all);
    }

    /** A plain consumer starts at the beginning and commits by hand, unless its set-up says otherwise. */
    static ConsumerConfig consumerConfig(Map<String, String> settings, String bootstrapServers) {
        Map<String, Object> all = new HashMap<>(
                Map.of("auto.offset.reset", "earliest", "enable.auto.commit", "false", "fetch.max.wait.ms", "100"));
        all.putAll(CONSUMER.select(settings));
        all.put("bootstrap.servers", bootstrapServers);
        all.put("group.id", "to-be-named");
        all.put("key.deserializer", StringDeserializer.class);
        all.put("value.deserializer", StringDeserializer.class);
        return new ConsumerConfig(all);
    }
}
