package dev.ackord.cli.grow;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The plan, and what came of it.
 *
 * @param keys null if the keys were not sampled
 * @param refusals why the topic was not, or would not be, grown
 */
record GrowReport(
        String topic,
        int from,
        int to,
        boolean executed,
        @Nullable KeySample keys,
        List<Group> groups,
        List<String> warnings,
        List<String> refusals) {

    record Group(String group, long lag, FirstRecords newPartitions) {}

    /** Why a group will, or may not, read the new partitions from their first record. */
    enum FirstRecords {
        /** The group has no members, so offset 0 is committed for it. */
        COMMITTED_AT_START,
        /** Ackord's listener starts an added partition at its beginning. */
        STARTS_AT_BEGINNING,
        /** Nobody else can commit for a running group, and its {@code auto.offset.reset} cannot be seen. */
        MIGHT_SKIP;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
