package dev.ackord.listen;

import static java.util.Objects.requireNonNull;

import dev.ackord.Ackord;
import dev.ackord.internal.Clients;
import dev.ackord.internal.engine.ConsumerSettings;
import dev.ackord.internal.engine.Decoder;
import dev.ackord.internal.engine.FailureClassifier;
import dev.ackord.internal.engine.ListenerSpec;
import dev.ackord.internal.engine.RunningListener;
import dev.ackord.internal.engine.Subscription;
import dev.ackord.internal.engine.TransformHandler;
import dev.ackord.internal.schedule.BackOff;
import dev.ackord.internal.schedule.RetryPolicy;
import dev.ackord.internal.schedule.Rules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a listener. Only the topics are needed: by default it handles one record at a time, commits by batch, and
 * gives a record three attempts before it goes to {@code <topic>-dlt}. Each start copies the settings.
 */
public final class ListenerBuilder<K, V> {
    /** Durations are counted in nanoseconds, and must leave room for sums. */
    private static final Duration LONGEST = Duration.ofDays(3650);

    private final Clients clients;
    private final String group;
    private final Deserializer<K> keys;
    private final Deserializer<V> values;
    private final Map<String, Object> settings;

    private List<String> topics = List.of();
    private @Nullable Pattern pattern;
    private Ordering ordering = Ordering.PARTITION;
    private @Nullable Function<ConsumerRecord<K, V>, ? extends @Nullable Object> orderingKey;
    private int concurrency = 1;
    private @Nullable ThreadFactory threadFactory;

    private AckMode ackMode = AckMode.BATCH;
    private Duration ackTime = Duration.ofSeconds(5);
    private int ackCount = 1;

    private int attempts = 3;
    private BackOff backOff = new BackOff(Duration.ofMillis(250), Duration.ofSeconds(30));
    private final List<Class<? extends Throwable>> neverRetried = new ArrayList<>();
    private Function<Throwable, @Nullable FailureKind> classifier = thrown -> null;
    private RecordHandler<K, V> validator = record -> {};
    private @Nullable Duration longestOutage;
    private @Nullable Duration handlerTimeout;
    private UnaryOperator<String> deadLetterTopic = topic -> topic + "-dlt";

    private double ratePerSecond = Double.POSITIVE_INFINITY;
    private int bufferRecords = 100_000;
    private long bufferBytes = 64 << 20;
    private Duration drainTimeout = Duration.ofSeconds(20);
    private Duration stallAfter = Duration.ofMinutes(1);

    /** The same as {@link Ackord#listener}. */
    public ListenerBuilder(Ackord ackord, String group, Deserializer<K> keys, Deserializer<V> values) {
        check(!group.isBlank(), "The group must have a name.");
        this.clients = Clients.of(ackord);
        this.group = group;
        this.keys = requireNonNull(keys, "keyDeserializer");
        this.values = requireNonNull(values, "valueDeserializer");
        this.settings = clients.consumerSettings();
    }

    public ListenerBuilder<K, V> topics(String... names) {
        topics = List.of(names);
        return this;
    }

    /** Reads every topic whose whole name matches, except the listener's own dead-letter topics. */
    public ListenerBuilder<K, V> topicPattern(Pattern pattern) {
        this.pattern = requireNonNull(pattern);
        return this;
    }

    /** Default {@link Ordering#PARTITION}. */
    public ListenerBuilder<K, V> ordering(Ordering ordering) {
        this.ordering = requireNonNull(ordering);
        return this;
    }

    /**
     * Chooses {@link Ordering#KEY}, with this in place of the record's key. Results compare by {@code equals}, byte
     * arrays by content, and null is unordered. Each record is deserialized once more for it.
     */
    public ListenerBuilder<K, V> orderingKey(Function<ConsumerRecord<K, V>, ? extends @Nullable Object> key) {
        orderingKey = requireNonNull(key);
        return ordering(Ordering.KEY);
    }

    /** How many handler calls may run at once. It is not bound by the number of partitions. Default 1. */
    public ListenerBuilder<K, V> concurrency(int workers) {
        concurrency = positive("concurrency", workers);
        return this;
    }

    /** Default: platform threads; virtual ones for more than 64 workers on JDK 24 and later. */
    public ListenerBuilder<K, V> threadFactory(ThreadFactory factory) {
        threadFactory = requireNonNull(factory);
        return this;
    }

    /** Default {@link AckMode#BATCH}. */
    public ListenerBuilder<K, V> ackMode(AckMode mode) {
        ackMode = requireNonNull(mode);
        return this;
    }

    /** For {@link AckMode#TIME} and {@link AckMode#COUNT_TIME}. Default 5 seconds. */
    public ListenerBuilder<K, V> ackTime(Duration time) {
        ackTime = positive("ackTime", time);
        return this;
    }

    /** For {@link AckMode#COUNT} and {@link AckMode#COUNT_TIME}. Default 1. */
    public ListenerBuilder<K, V> ackCount(int records) {
        ackCount = positive("ackCount", records);
        return this;
    }

    /** How often a record may fail before it is dead-lettered. Default 3. Replaces {@link #retryForever()}. */
    public ListenerBuilder<K, V> attempts(int attempts) {
        this.attempts = positive("attempts", attempts);
        return this;
    }

    /** Never lets a key move on past a record that fails, even an invalid one. Replaces {@link #attempts}. */
    public ListenerBuilder<K, V> retryForever() {
        return attempts(RetryPolicy.FOR_EVER);
    }

    /** The delay between attempts, which doubles each time and gets up to 20% of jitter. Default 250 ms to 30 s. */
    public ListenerBuilder<K, V> backOff(Duration first, Duration longest) {
        check(
                !first.isNegative() && first.compareTo(longest) <= 0,
                "backOff needs 0 <= first <= longest, but got " + first + " and " + longest + ".");
        backOff = new BackOff(capped(first), capped(longest));
        return this;
    }

    /** Dead-letters a record at once if one of these is anywhere in the chain of causes. Adds to earlier calls. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final ListenerBuilder<K, V> neverRetry(Class<? extends Throwable>... types) {
        neverRetried.addAll(List.of(types));
        return this;
    }

    /** Is asked first about everything that a handler or a deserializer throws. Null leaves it to the defaults. */
    public ListenerBuilder<K, V> classify(Function<Throwable, @Nullable FailureKind> rule) {
        classifier = requireNonNull(rule);
        return this;
    }

    /** Runs before the handler. What it throws dead-letters the record at once, unless that is an outage. */
    public ListenerBuilder<K, V> validate(RecordHandler<K, V> validator) {
        this.validator = requireNonNull(validator);
        return this;
    }

    /** Dead-letters a record that has met outages for this long. By default it waits for ever. */
    public ListenerBuilder<K, V> longestOutage(Duration wait) {
        longestOutage = positive("longestOutage", wait);
        return this;
    }

    /** Interrupts a call that has run this long; if it then throws, that spends an attempt. Default: no limit. */
    public ListenerBuilder<K, V> handlerTimeout(Duration limit) {
        handlerTimeout = positive("handlerTimeout", limit);
        return this;
    }

    /** Names a topic's dead-letter topic. With a pattern, give a constant, or add a prefix or a suffix. */
    public ListenerBuilder<K, V> deadLetterTopic(UnaryOperator<String> name) {
        deadLetterTopic = requireNonNull(name);
        return this;
    }

    /** Starts at most this many records a second in this listener, retries included. Default: no limit. */
    public ListenerBuilder<K, V> rateLimit(double recordsPerSecond) {
        check(recordsPerSecond > 0, "rateLimit must be above 0, not " + recordsPerSecond + ".");
        ratePerSecond = recordsPerSecond;
        return this;
    }

    /** Stops fetching at this many unfinished records or bytes; one poll may overshoot. Default 100,000 and 64 MiB. */
    public ListenerBuilder<K, V> buffer(int records, long bytes) {
        check(records > 0 && bytes > 0, "buffer needs limits above 0, not " + records + " and " + bytes + ".");
        bufferRecords = records;
        bufferBytes = bytes;
        return this;
    }

    /** How long a stop or a rebalance waits for running handlers. Default 20 seconds. */
    public ListenerBuilder<K, V> drainTimeout(Duration timeout) {
        check(!timeout.isNegative(), "drainTimeout must not be negative, but is " + timeout + ".");
        drainTimeout = capped(timeout);
        return this;
    }

    /** When an unfinished record or a lasting problem makes the listener unhealthy. Default 1 minute. */
    public ListenerBuilder<K, V> stallAfter(Duration time) {
        stallAfter = positive("stallAfter", time);
        return this;
    }

    /** A Kafka consumer setting for this listener alone, such as {@code group.instance.id}. */
    public ListenerBuilder<K, V> setting(String key, Object value) {
        settings.put(key, requireNonNull(value, key));
        return this;
    }

    public Listener start(RecordHandler<K, V> handler) {
        return start(Handlers.ofRecords(handler));
    }

    /** Starts with a handler that an integration made, such as the inbox. */
    public Listener start(SliceHandler<K, V> handler) {
        return start(handler, false);
    }

    public Listener startBatch(BatchHandler<K, V> handler) {
        return start(Handlers.ofBatches(handler));
    }

    /** Needs one of the manual ack modes. */
    public Listener startManual(RecordHandler.Manual<K, V> handler) {
        return start(Handlers.ofManualRecords(handler));
    }

    /** Needs one of the manual ack modes. */
    public Listener startManualBatch(BatchHandler.Manual<K, V> handler) {
        return start(Handlers.ofManualBatches(handler));
    }

    /**
     * Kafka to Kafka, exactly once: each commit is a transaction that also holds the outputs and the dead letters of the
     * records that it covers. The workers share the serializers.
     */
    public <K2, V2> Listener startTransform(
            Serializer<K2> keySerializer, Serializer<V2> valueSerializer, Transformer<K, V, K2, V2> transformer) {
        return start(new TransformHandler<>(clients, keySerializer, valueSerializer, transformer), true);
    }

    private Listener start(SliceHandler<K, V> handler, boolean transactional) {
        refuseConflicts(handler, transactional);
        ConsumerSettings consumer = new ConsumerSettings(group, settings, bufferRecords);
        Rules rules = new Rules(
                ordering,
                orderingKey != null,
                concurrency,
                handler.form(),
                transactional,
                ackMode,
                ackTime,
                ackCount,
                consumer.maxPollRecords(),
                bufferRecords,
                bufferBytes,
                ratePerSecond);
        ListenerSpec<K, V> spec = new ListenerSpec<>(
                group,
                new Subscription(topics, pattern, deadLetterTopic),
                consumer,
                rules,
                new RetryPolicy(attempts, backOff, longestOutage, new SplittableRandom()),
                new FailureClassifier(classifier, List.copyOf(neverRetried)),
                new Decoder<>(keys, values, validator, orderingKey == null ? ConsumerRecord::key : orderingKey),
                handler,
                handlerTimeout,
                threadFactory,
                drainTimeout,
                stallAfter);
        return RunningListener.start(spec, clients);
    }

    private void refuseConflicts(SliceHandler<K, V> handler, boolean transactional) {
        refuseIf(
                handler.form() == SliceHandler.Form.BATCH && ackMode == AckMode.RECORD,
                "AckMode.RECORD commits after each record, which a batch listener cannot. Use AckMode.BATCH, or a"
                        + " record listener.");
        refuseIf(
                ackMode.isManual() && !handler.acknowledges(),
                "AckMode." + ackMode + " needs a handler that acknowledges. Use startManual or startManualBatch, or"
                        + " another ack mode.");
        refuseIf(
                !ackMode.isManual() && handler.acknowledges(),
                "A handler that acknowledges needs AckMode.MANUAL or MANUAL_IMMEDIATE, not " + ackMode + ".");
        refuseIf(
                ackMode == AckMode.AT_MOST_ONCE && (transactional || attempts == RetryPolicy.FOR_EVER),
                "AckMode.AT_MOST_ONCE rules out startTransform and retryForever. Use AckMode.BATCH.");
        refuseIf(
                orderingKey != null && ordering != Ordering.KEY,
                "orderingKey needs Ordering.KEY, not " + ordering + ". Remove one of the two calls.");
    }

    private static void refuseIf(boolean conflict, String message) {
        if (conflict) {
            throw new IllegalStateException(message);
        }
    }

    private static int positive(String name, int value) {
        check(value > 0, name + " must be at least 1, not " + value + ".");
        return value;
    }

    private static Duration positive(String name, Duration value) {
        check(value.compareTo(Duration.ZERO) > 0, name + " must be above 0, not " + value + ".");
        return capped(value);
    }

    private static Duration capped(Duration value) {
        return value.compareTo(LONGEST) < 0 ? value : LONGEST;
    }

    private static void check(boolean valid, String message) {
        if (!valid) {
            throw new IllegalArgumentException(message);
        }
    }
}
