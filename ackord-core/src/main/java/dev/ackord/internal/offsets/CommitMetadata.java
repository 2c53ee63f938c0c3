package dev.ackord.internal.offsets;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * What Ackord stores beside a committed offset:
 * {@code ackord1:base:partitions:epoch:handler:database:waited:topic:runs:crc}.
 *
 * @param base the offset that it was committed with
 * @param done the done offsets above the base
 * @param leaderEpoch the highest leader epoch among those records, or -1; a later one means the log was rewritten
 * @param firstPartitionCount the topic's partitions when the group began to read it
 * @param handlerMicros the recent handler time per record
 * @param databaseMicros the part of that which was spent on the database, as far as it is known
 * @param waitedSeconds how long the record at the base has been unfinished since it started; 0 if it has not
 * @param topic the topic that the offsets belong to
 */
public record CommitMetadata(
        long base,
        DoneSet done,
        int leaderEpoch,
        int firstPartitionCount,
        int handlerMicros,
        int databaseMicros,
        int waitedSeconds,
        TopicMark topic) {
    /** The most that all fields but the runs can take. */
    public static final int MAX_OVERHEAD = 109;

    private static final String VERSION = "ackord1";
    private static final Pattern FORMAT = Pattern.compile("(" + VERSION
            + ":(\\d{1,19}):(\\d{1,10}):(-1|\\d{1,10}):(\\d{1,10}):(\\d{1,10}):(\\d{1,10}):"
            + "(\\p{XDigit}{16}):([\\w-]*+):)(\\w{8})");

    /** Empty unless the commit carries whole metadata of this version that was written for its own offset. */
    public static Optional<CommitMetadata> of(OffsetAndMetadata commit) {
        Matcher fields = FORMAT.matcher(commit.metadata());
        if (!fields.matches()
                || !fields.group(10).equals(checksum(fields.group(1)))
                || !fields.group(2).equals(Long.toString(commit.offset()))) {
            return Optional.empty();
        }
        try {
            return Optional.of(new CommitMetadata(
                    commit.offset(),
                    RunLengths.decode(commit.offset(), fields.group(9)),
                    Integer.parseInt(fields.group(4)),
                    Integer.parseInt(fields.group(3)),
                    Integer.parseInt(fields.group(5)),
                    Integer.parseInt(fields.group(6)),
                    Integer.parseInt(fields.group(7)),
                    TopicMark.parse(fields.group(8))));
        } catch (NumberFormatException | ArithmeticException outOfRange) {
            return Optional.empty();
        }
    }

    /** Whether the whole done-set fits in that many characters of runs. */
    public boolean fits(int runCharacters) {
        return RunLengths.rangesFitting(base, done, runCharacters) == done.ranges();
    }

    /** The characters that the whole done-set takes. */
    public int runCharacters() {
        return RunLengths.encode(base, done, done.ranges()).length();
    }

    /** Drops what does not fit from the high end: a successor repeats those records, and skips none. */
    public String encode(int runCharacters) {
        return withRuns(RunLengths.encode(base, done, RunLengths.rangesFitting(base, done, runCharacters)));
    }

    /**
     * As {@link #encode}, but any done-set is padded to the full overhead. A broker that accepts the text then accepts
     * every later one with no more runs, however the other fields grow.
     */
    public String encodePadded(int runCharacters) {
        String runs = RunLengths.encode(base, done, RunLengths.rangesFitting(base, done, runCharacters));
        return withRuns(
                runs.isEmpty()
                        ? ""
                        : runs
                                + RunLengths.PADDING.repeat(
                                        MAX_OVERHEAD - withRuns("").length()));
    }

    private String withRuns(String runs) {
        String fields = VERSION + ":" + base + ":" + firstPartitionCount + ":" + leaderEpoch + ":" + handlerMicros + ":"
                + databaseMicros + ":" + waitedSeconds + ":" + topic.toHex() + ":" + runs + ":";
        return fields + checksum(fields);
    }

    private static String checksum(String fields) {
        CRC32 crc = new CRC32();
        crc.update(fields.getBytes(US_ASCII));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
