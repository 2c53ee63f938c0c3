package dev.ackord.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ackord.listen.InvalidRecordException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Where a record's event id is. Ids compare byte for byte, and a record without one is dead-lettered at once. */
public final class EventId {
    private final String source;
    private final Function<ConsumerRecord<?, ?>, byte @Nullable []> reader;

    private EventId(String source, Function<ConsumerRecord<?, ?>, byte @Nullable []> reader) {
        this.source = source;
        this.reader = reader;
    }

    /** The last header of this name. Ackord's publisher and outbox write {@code eventId}. */
    public static EventId header(String name) {
        requireNonNull(name, "name");
        return new EventId("its header '" + name + "'", record -> {
            Header header = record.headers().lastHeader(name);
            return header == null ? null : header.value();
        });
    }

    /** What {@code function} returns, such as a field of the value. Its types must be those of the listener. */
    @SuppressWarnings("unchecked")
    public static <K, V> EventId from(Function<ConsumerRecord<K, V>, @Nullable String> function) {
        requireNonNull(function, "function");
        return new EventId("the result of the event id function", record -> {
            String id = function.apply((ConsumerRecord<K, V>) record);
            return id == null ? null : encode(id);
        });
    }

    /**
     * The record's partition, offset and timestamp. This catches a record that is delivered again, but not an event
     * that was sent twice. The timestamp tells the records of a re-created topic from those of the old one.
     */
    public static EventId position() {
        return new EventId(
                "its position",
                record -> (record.partition() + ":" + record.offset() + ":" + record.timestamp()).getBytes(UTF_8));
    }

    /**
     * The record's id, for instance as the idempotency key of an outside call.
     *
     * @throws InvalidRecordException if it has none, or it is not text
     */
    public String of(ConsumerRecord<?, ?> record) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(record))).toString();
        } catch (CharacterCodingException e) {
            throw new InvalidRecordException(
                    "The record's event id, " + source + ", is not UTF-8. Turn it into text with EventId.from.", e);
        }
    }

    byte[] bytes(ConsumerRecord<?, ?> record) {
        byte[] id = reader.apply(record);
        if (id == null || id.length == 0) {
            throw new InvalidRecordException("The record has no event id: " + source + " is missing or empty. Have the"
                    + " producer set it, or give the inbox another EventId.");
        }
        return id;
    }

    private static byte[] encode(String id) {
        byte[] bytes = id.getBytes(UTF_8);
        // Half a surrogate pair becomes '?', which would make different ids equal.
        if (!new String(bytes, UTF_8).equals(id)) {
            throw new InvalidRecordException("The event id function returned text that is not valid Unicode.");
        }
        return bytes;
    }
}
