package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.HeaderText;
import dev.ackord.internal.deadletter.DeadLetterHeaders;
import dev.ackord.internal.deadletter.ReplayMarker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** A record of a dead-letter topic, as Ackord or Spring wrote it. */
record DeadLetter(ConsumerRecord<byte[], byte[]> record, Origin origin) {
    private static final String ORIGIN_PREFIX = DeadLetterHeaders.PREFIX + "original-";

    private static final String SPRINGS_WRAPPER =
            "org.springframework.kafka.support.serializer.DeserializationException";
    private static final Pattern CAUSED_BY = Pattern.compile("(?m)^Caused by: ([\\w.$]+)(?:: (.*))?$");

    /** Spring's two would make a replayed record look undecodable, or as if its attempts were spent. */
    private static final List<String> FAILURE_PREFIXES =
            List.of(DeadLetterHeaders.PREFIX, "springDeserializerException", "retry_topic-");

    /** Empty unless the headers say where the record came from. */
    static Optional<DeadLetter> of(ConsumerRecord<byte[], byte[]> record) {
        return Origin.of(record.headers()).map(origin -> new DeadLetter(record, origin));
    }

    Instant time() {
        return Instant.ofEpochMilli(record.timestamp());
    }

    @Nullable
    String group() {
        return origin.group();
    }

    /** In Spring's letters this is usually a wrapper. */
    @Nullable
    String exception() {
        return firstOf(DeadLetterHeaders.KEY_EXCEPTION_CLASS, DeadLetterHeaders.EXCEPTION_CLASS);
    }

    /** The class of what the handler or the deserializer threw. */
    String reason() {
        return hiddenCause().map(cause -> cause.group(1)).orElseGet(this::namedCause);
    }

    private String namedCause() {
        String cause = firstOf(DeadLetterHeaders.EXCEPTION_CAUSE_CLASS);
        return cause != null ? cause : Objects.requireNonNullElse(exception(), "(unknown)");
    }

    @Nullable
    String message() {
        return hiddenCause()
                .map(cause -> cause.group(2))
                .orElseGet(() -> firstOf(DeadLetterHeaders.KEY_EXCEPTION_MESSAGE, DeadLetterHeaders.EXCEPTION_MESSAGE));
    }

    /** Spring's headers say only "failed to deserialize". What the deserializer threw is in the stack trace. */
    private Optional<MatchResult> hiddenCause() {
        return namedCause().equals(SPRINGS_WRAPPER)
                ? Optional.ofNullable(stackTrace())
                        .flatMap(trace -> CAUSED_BY
                                .matcher(trace)
                                .results()
                                .filter(cause -> !cause.group(1).equals(SPRINGS_WRAPPER))
                                .findFirst())
                : Optional.empty();
    }

    @Nullable
    String stackTrace() {
        return firstOf(DeadLetterHeaders.KEY_EXCEPTION_STACK_TRACE, DeadLetterHeaders.EXCEPTION_STACK_TRACE);
    }

    /** A marker that names another topic was copied from another record. */
    int replays() {
        return origin.topic().equals(firstOf(ReplayMarker.TOPIC))
                ? Math.max(0, NumberUtils.toInt(firstOf(ReplayMarker.COUNT)))
                : 0;
    }

    /** The headers that the record had before it failed, its event id among them. */
    List<Header> ownHeaders() {
        return Arrays.stream(record.headers().toArray())
                .filter(header -> !ReplayMarker.NAMES.contains(header.key()))
                .filter(header -> FAILURE_PREFIXES.stream().noneMatch(header.key()::startsWith))
                .toList();
    }

    /** The original bytes for the original partition. The origin travels along, in case the record fails again. */
    ProducerRecord<byte[], byte[]> toReplay() {
        List<Header> kept = new ArrayList<>(ownHeaders());
        Arrays.stream(record.headers().toArray())
                .filter(header -> header.key().startsWith(ORIGIN_PREFIX))
                .forEach(kept::add);
        var replay = new ProducerRecord<>(origin.topic(), origin.partition(), record.key(), record.value(), kept);
        Headers headers = replay.headers();
        headers.add(ReplayMarker.TOPIC, origin.topic().getBytes(UTF_8));
        if (origin.group() != null) {
            headers.add(ReplayMarker.GROUP, origin.group().getBytes(UTF_8));
        }
        headers.add(
                ReplayMarker.COUNT,
                Integer.toString(Math.min(replays(), Integer.MAX_VALUE - 1) + 1).getBytes(UTF_8));
        return replay;
    }

    private @Nullable String firstOf(String... headers) {
        return Stream.of(headers)
                .map(name -> HeaderText.last(record.headers(), name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
