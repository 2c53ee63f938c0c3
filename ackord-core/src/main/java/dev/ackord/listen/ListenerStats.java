package dev.ackord.listen;

/**
 * A listener's counters since it started, and its gauges.
 *
 * @param handled records whose handler finished them
 * @param retries failed calls that will be tried again, outages included
 * @param missedOffsets offsets that Kafka deleted before the group had read them
 * @param lag records of the assigned partitions that are not done, as of the last fetch
 */
public record ListenerStats(
        long handled,
        long retries,
        long deadLetters,
        long commits,
        long failedCommits,
        long missedOffsets,
        long bufferedRecords,
        long bufferedBytes,
        long lag) {}
