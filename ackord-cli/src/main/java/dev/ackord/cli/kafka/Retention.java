package dev.ackord.cli.kafka;

import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.TopicConfig;

/** When a topic lets go of records. A negative limit means none. */
public record Retention(boolean compacted, long millis, long bytes) {
    static Retention of(Config config) {
        String policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
        boolean deletes = policy.contains(TopicConfig.CLEANUP_POLICY_DELETE);
        return new Retention(
                policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT),
                deletes
                        ? Long.parseLong(
                                config.get(TopicConfig.RETENTION_MS_CONFIG).value())
                        : -1,
                deletes
                        ? Long.parseLong(
                                config.get(TopicConfig.RETENTION_BYTES_CONFIG).value())
                        : -1);
    }
}
