package dev.ackord.internal;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.TopicPartitionInfo;

/**
 * Judges a topic by its settings, and words the remedy.
 *
 * @param config has no entries if the settings may not be read, which counts as no fault
 * @param servers for the commands in a remedy
 */
record TopicSettings(String topic, Config config, String servers) {
    static final int MIN_IN_SYNC = 2;

    boolean areReadable() {
        return !config.entries().isEmpty();
    }

    OptionalInt maxMessageBytes() {
        return number(MAX_MESSAGE_BYTES_CONFIG);
    }

    Optional<String> weakness(int replicas) {
        List<String> faults = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        List<String> commands = new ArrayList<>();
        if (replicas < MIN_IN_SYNC) {
            faults.add("one replica");
            commands.add("`kafka-reassign-partitions.sh --bootstrap-server " + servers
                    + " --execute --reassignment-json-file FILE`, where FILE gives each partition three replicas");
        }
        if (number(MIN_IN_SYNC_REPLICAS_CONFIG).orElse(MIN_IN_SYNC) < MIN_IN_SYNC) {
            faults.add(MIN_IN_SYNC_REPLICAS_CONFIG + "=1");
            settings.add(MIN_IN_SYNC_REPLICAS_CONFIG + "=" + MIN_IN_SYNC);
        }
        if (Boolean.parseBoolean(value(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG).orElse("false"))) {
            faults.add(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG + "=true");
            settings.add(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG + "=false");
        }
        if (!settings.isEmpty()) {
            commands.add(alterCommand(settings));
        }
        return verdict("can lose confirmed records", faults, String.join(", and then ", commands));
    }

    Optional<String> forgetfulness() {
        List<String> faults = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        for (String key : Topics.KEEP_EVERYTHING.keySet().stream().sorted().toList()) {
            String wanted = Topics.KEEP_EVERYTHING.get(key);
            settings.add(key + "=" + wanted);
            value(key)
                    .filter(value -> !value.isEmpty() && !value.equals(wanted))
                    .ifPresent(value -> faults.add(key + "=" + value));
        }
        return verdict("removes old records", faults, alterCommand(settings));
    }

    /** Why the partition cannot take a write with acks=all just now. */
    Optional<String> obstacle(TopicPartitionInfo partition) {
        if (partition.leader() == null || partition.leader().isEmpty()) {
            return Optional.of("the partition has no leader");
        }
        OptionalInt configured = number(MIN_IN_SYNC_REPLICAS_CONFIG);
        int replicas = partition.replicas().size();
        int inSync = partition.isr().size();
        if (inSync >= Math.min(replicas, configured.orElse(replicas))) {
            return Optional.empty();
        }
        String needed = configured.isPresent() ? "is " + configured.getAsInt() : "may ask for more";
        return Optional.of("too few replicas are in sync (" + inSync + " of " + replicas + ", and min.insync.replicas "
                + needed + ")");
    }

    private Optional<String> verdict(String harm, List<String> faults, String remedy) {
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("Topic " + topic + " " + harm + ": it has " + String.join(" and ", faults)
                        + ". Mend it with " + remedy + ".");
    }

    private String alterCommand(List<String> settings) {
        return "`kafka-configs.sh --bootstrap-server " + servers + " --alter --topic " + topic + " --add-config "
                + String.join(",", settings) + "`";
    }

    private OptionalInt number(String key) {
        return value(key).stream().mapToInt(Integer::parseInt).findAny();
    }

    private Optional<String> value(String key) {
        return Optional.ofNullable(config.get(key)).map(ConfigEntry::value);
    }
}
