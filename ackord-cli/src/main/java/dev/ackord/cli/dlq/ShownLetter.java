package dev.ackord.cli.dlq;

import dev.ackord.cli.common.Text;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One dead letter as {@code show} prints it.
 *
 * @param headers the record's own, without those that dead-lettering added
 */
record ShownLetter(
        String topic,
        int partition,
        long offset,
        Instant time,
        String originalTopic,
        int originalPartition,
        @Nullable Long originalOffset,
        @Nullable String group,
        int replays,
        String exception,
        @Nullable String message,
        @Nullable Bytes key,
        @Nullable Bytes value,
        List<ShownHeader> headers,
        @Nullable String stackTrace) {

    private static final String LABELLED = "%-12s%s%n";

    record ShownHeader(String name, @Nullable Bytes value) {}

    static ShownLetter of(DeadLetter letter) {
        ConsumerRecord<byte[], byte[]> record = letter.record();
        return new ShownLetter(
                record.topic(),
                record.partition(),
                record.offset(),
                letter.time(),
                letter.origin().topic(),
                letter.origin().partition(),
                letter.origin().offset(),
                letter.group(),
                letter.replays(),
                letter.reason(),
                letter.message(),
                Bytes.of(record.key()),
                Bytes.of(record.value()),
                letter.ownHeaders().stream()
                        .map(header -> new ShownHeader(header.key(), Bytes.of(header.value())))
                        .toList(),
                letter.stackTrace());
    }

    void print(PrintWriter out) {
        out.printf(LABELLED, "Letter", topic + "-" + partition + " at offset " + offset + ", " + time);
        String from = originalTopic + "-" + originalPartition
                + (originalOffset == null ? "" : " at offset " + originalOffset);
        out.printf(LABELLED, "From", from);
        out.printf(LABELLED, "Group", group == null ? "(unknown)" : Text.safe(group));
        out.printf(LABELLED, "Replays", replays);
        out.printf(LABELLED, "Exception", Text.safe(exception + (message == null ? "" : ": " + message)));
        print(out, "Key", "", key);
        print(out, "Value", "", value);
        headers.forEach(header -> print(out, "Header", Text.safe(header.name()) + ": ", header.value()));
        if (stackTrace != null) {
            out.println();
            stackTrace.lines().forEach(line -> out.println(Text.safe(line.replace("\t", "    "))));
        }
    }

    private static void print(PrintWriter out, String label, String prefix, @Nullable Bytes bytes) {
        List<String> lines = bytes == null ? List.of("(null)") : bytes.lines();
        out.printf(LABELLED, label, prefix + lines.get(0));
        lines.stream().skip(1).forEach(line -> out.printf(LABELLED, "", line));
    }
}
