package dev.ackord.cli.dlq;

import static dev.ackord.internal.deadletter.DeadLetterHeaders.ORIGINAL_GROUP;
import static dev.ackord.internal.deadletter.DeadLetterHeaders.ORIGINAL_OFFSET;
import static dev.ackord.internal.deadletter.DeadLetterHeaders.ORIGINAL_PARTITION;
import static dev.ackord.internal.deadletter.DeadLetterHeaders.ORIGINAL_TOPIC;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.HeaderText;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Where a dead letter belongs, and which group failed on it there. */
record Origin(
        String topic,
        int partition,
        @Nullable Long offset,
        @Nullable String group) {
    private static final Pattern TOPIC_NAME = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

    /**
     * Each topic in which a record fails appends its own origin headers. The last one counts, since a handler may have
     * copied the earlier ones from another record. Spring's retry topics are only stops on the way, and do not count.
     */
    static Optional<Origin> of(Headers headers) {
        List<String> topics = values(headers, ORIGINAL_TOPIC).stream()
                .map(bytes -> new String(bytes, UTF_8))
                .toList();
        List<byte[]> partitions = values(headers, ORIGINAL_PARTITION);
        if (topics.isEmpty() || partitions.size() != topics.size()) {
            return Optional.empty();
        }
        String topic = topics.get(0);
        for (String later : topics) {
            topic = later.startsWith(topic + "-retry") ? topic : later;
        }
        int latest = topics.lastIndexOf(topic);
        byte[] partition = partitions.get(latest);
        if (!TOPIC_NAME.matcher(topic).matches() || partition.length != Integer.BYTES || partition[0] < 0) {
            return Optional.empty();
        }
        List<byte[]> groups = values(headers, ORIGINAL_GROUP);
        String group = groups.size() == topics.size()
                ? new String(groups.get(latest), UTF_8)
                : HeaderText.last(headers, ORIGINAL_GROUP);
        // A replay for the group "" would reach nobody.
        group = "".equals(group) ? null : group;
        Long offset = offset(values(headers, ORIGINAL_OFFSET), topics.indexOf(topic));
        return Optional.of(new Origin(topic, ByteBuffer.wrap(partition).getInt(), offset, group));
    }

    private static @Nullable Long offset(List<byte[]> offsets, int index) {
        return index < offsets.size() && offsets.get(index).length == Long.BYTES
                ? ByteBuffer.wrap(offsets.get(index)).getLong()
                : null;
    }

    private static List<byte[]> values(Headers headers, String name) {
        List<byte[]> values = new ArrayList<>();
        headers.headers(name).forEach(header -> values.add(header.value() == null ? new byte[0] : header.value()));
        return values;
    }
}
