package dev.ackord.internal.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.schedule.Failure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** The headers of a dead letter. Their names and encodings are Spring Kafka's, so that existing tools read them. */
public final class DeadLetterHeaders {
    public static final String PREFIX = "kafka_dlt-";
    public static final String ORIGINAL_TOPIC = PREFIX + "original-topic";
    public static final String ORIGINAL_PARTITION = PREFIX + "original-partition";
    public static final String ORIGINAL_OFFSET = PREFIX + "original-offset";
    private static final String ORIGINAL_TIMESTAMP = PREFIX + "original-timestamp";
    private static final String ORIGINAL_TIMESTAMP_TYPE = PREFIX + "original-timestamp-type";
    public static final String ORIGINAL_GROUP = PREFIX + "original-consumer-group";
    public static final String EXCEPTION_CLASS = PREFIX + "exception-fqcn";
    public static final String EXCEPTION_CAUSE_CLASS = PREFIX + "exception-cause-fqcn";
    public static final String EXCEPTION_MESSAGE = PREFIX + "exception-message";
    public static final String EXCEPTION_STACK_TRACE = PREFIX + "exception-stacktrace";
    public static final String KEY_EXCEPTION_CLASS = PREFIX + "key-exception-fqcn";
    public static final String KEY_EXCEPTION_MESSAGE = PREFIX + "key-exception-message";
    public static final String KEY_EXCEPTION_STACK_TRACE = PREFIX + "key-exception-stacktrace";

    /** More bytes than these headers ever add to a record. */
    static final int ROOM = 64 * 1024;

    private static final int MESSAGE_CHARACTERS = 1000;
    private static final int STACK_TRACE_CHARACTERS = 8000;
    private static final List<String> OF_AN_ORIGIN =
            List.of(ORIGINAL_TOPIC, ORIGINAL_PARTITION, ORIGINAL_OFFSET, ORIGINAL_TIMESTAMP, ORIGINAL_TIMESTAMP_TYPE);
    private static final List<String> OF_THE_FAILURE = List.of(
            ORIGINAL_GROUP,
            EXCEPTION_CLASS,
            EXCEPTION_CAUSE_CLASS,
            EXCEPTION_MESSAGE,
            EXCEPTION_STACK_TRACE,
            KEY_EXCEPTION_CLASS,
            KEY_EXCEPTION_MESSAGE,
            KEY_EXCEPTION_STACK_TRACE);

    private DeadLetterHeaders() {}

    /** The record's own headers, with where it came from and why it failed. */
    static Headers of(ConsumerRecord<byte[], byte[]> record, String group, Failure failure, boolean withStackTrace) {
        Headers headers = new RecordHeaders(record.headers().toArray());
        addOrigin(headers, record);
        OF_THE_FAILURE.forEach(headers::remove);
        add(headers, ORIGINAL_GROUP, group);

        Throwable thrown = failure.cause();
        boolean inKey = failure.stage() == Failure.Stage.KEY;
        add(
                headers,
                inKey ? KEY_EXCEPTION_CLASS : EXCEPTION_CLASS,
                thrown.getClass().getName());
        // Spring's readers look here for what the handler threw, since there the outer exception is Spring's wrapper.
        add(headers, EXCEPTION_CAUSE_CLASS, thrown.getClass().getName());
        add(headers, inKey ? KEY_EXCEPTION_MESSAGE : EXCEPTION_MESSAGE, message(thrown));
        if (withStackTrace) {
            add(headers, inKey ? KEY_EXCEPTION_STACK_TRACE : EXCEPTION_STACK_TRACE, stackTrace(thrown));
        }
        return headers;
    }

    /** Readers pair the nth value of each origin header with the nth of the others, and replay to the last. */
    private static void addOrigin(Headers headers, ConsumerRecord<?, ?> record) {
        if (OF_AN_ORIGIN.stream().map(name -> count(headers, name)).distinct().count() > 1) {
            OF_AN_ORIGIN.forEach(headers::remove);
        }
        Header topic = new RecordHeader(ORIGINAL_TOPIC, record.topic().getBytes(UTF_8));
        Header partition = new RecordHeader(ORIGINAL_PARTITION, bigEndian(record.partition()));
        // A replayed record keeps its first origin, and so does not grow however often it fails.
        if (!isLast(headers, topic) || !isLast(headers, partition)) {
            headers.add(topic)
                    .add(partition)
                    .add(ORIGINAL_OFFSET, bigEndian(record.offset()))
                    .add(ORIGINAL_TIMESTAMP, bigEndian(record.timestamp()));
            add(headers, ORIGINAL_TIMESTAMP_TYPE, record.timestampType().toString());
        }
    }

    private static long count(Headers headers, String name) {
        return StreamSupport.stream(headers.headers(name).spliterator(), false).count();
    }

    private static boolean isLast(Headers headers, Header header) {
        return header.equals(headers.lastHeader(header.key()));
    }

    private static String message(Throwable thrown) {
        return cap(Objects.requireNonNullElse(thrown.getMessage(), ""), MESSAGE_CHARACTERS);
    }

    /** Each line is capped too, or one long message would crowd out all the frames. */
    private static String stackTrace(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace) {
            @Override
            public void println(@Nullable Object line) {
                print(cap(String.valueOf(line), MESSAGE_CHARACTERS) + "\n");
            }
        });
        return cap(trace.toString(), STACK_TRACE_CHARACTERS);
    }

    private static String cap(String text, int characters) {
        return text.length() <= characters ? text : text.substring(0, characters) + "...";
    }

    private static void add(Headers headers, String name, String value) {
        headers.add(name, value.getBytes(UTF_8));
    }

    private static byte[] bigEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }

    private static byte[] bigEndian(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }
}
