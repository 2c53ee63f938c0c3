package dev.ackord.internal.offsets;

import java.util.HexFormat;

/**
 * Tells a topic from an earlier one of the same name, by hashes of Kafka's ids. The cluster is part of it because a
 * mirrored topic has another id too, and yet its offsets may hold.
 */
public record TopicMark(int cluster, int topic) {
    public static final TopicMark UNKNOWN = new TopicMark(0, 0);

    /** {@link String#hashCode} is fixed by its specification, so it may be stored. */
    public static TopicMark of(String clusterId, String topicId) {
        return new TopicMark(clusterId.hashCode(), topicId.hashCode());
    }

    static TopicMark parse(String hex) {
        return new TopicMark(HexFormat.fromHexDigits(hex, 0, 8), HexFormat.fromHexDigits(hex, 8, 16));
    }

    public boolean replaces(TopicMark earlier) {
        return cluster == earlier.cluster && topic != earlier.topic;
    }

    String toHex() {
        return HexFormat.of().toHexDigits((long) cluster << Integer.SIZE | Integer.toUnsignedLong(topic));
    }
}
