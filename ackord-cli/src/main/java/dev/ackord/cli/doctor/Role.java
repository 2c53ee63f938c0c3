package dev.ackord.cli.doctor;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.server.config.AbstractKafkaConfig;

/** Who reads a setting. Each role has Kafka's own definitions of its keys. */
enum Role {
    PRODUCER,
    CONSUMER,
    BROKER;

    static final List<Role> CLIENTS = List.of(PRODUCER, CONSUMER);

    /** The keys that bear on the verdict, so that it is unknown where one of them is. */
    static final Set<String> AUDITED_KEYS = Set.of(
            "acks",
            "enable.idempotence",
            "retries",
            "retry.backoff.ms",
            "delivery.timeout.ms",
            "request.timeout.ms",
            "linger.ms",
            "max.in.flight.requests.per.connection",
            "partitioner.class",
            "partitioner.ignore.keys",
            "enable.auto.commit",
            "auto.offset.reset",
            "isolation.level",
            "max.poll.records",
            "max.poll.interval.ms",
            "session.timeout.ms",
            "heartbeat.interval.ms",
            "group.protocol",
            "min.insync.replicas",
            "unclean.leader.election.enable",
            "default.replication.factor",
            "auto.create.topics.enable",
            "offsets.topic.replication.factor",
            "offsets.retention.minutes",
            "offset.metadata.max.bytes",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "replica.lag.time.max.ms");

    Map<String, ConfigKey> keys() {
        return switch (this) {
            case PRODUCER -> ClientKeys.PRODUCER;
            case CONSUMER -> ClientKeys.CONSUMER;
            case BROKER -> AbstractKafkaConfig.CONFIG_DEF.configKeys();
        };
    }

    boolean reads(String key) {
        return keys().containsKey(key);
    }

    boolean isTheOnlyClientOf(String key) {
        return CLIENTS.stream().allMatch(client -> client.reads(key) == (client == this));
    }

    static boolean anyClientReads(String key) {
        return PRODUCER.reads(key) || CONSUMER.reads(key);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Kafka copies a client's definitions on every call. */
    private static final class ClientKeys {
        static final Map<String, ConfigKey> PRODUCER =
                ProducerConfig.configDef().configKeys();
        static final Map<String, ConfigKey> CONSUMER =
                ConsumerConfig.configDef().configKeys();
    }
}
