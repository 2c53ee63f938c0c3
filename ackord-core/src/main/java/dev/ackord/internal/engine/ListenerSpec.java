package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.RetryPolicy;
import dev.ackord.internal.schedule.Rules;
import dev.ackord.listen.SliceHandler;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a listener is started with, validated.
 *
 * @param threadFactory null for the default
 */
public record ListenerSpec<K, V>(
        String group,
        Subscription subscription,
        ConsumerSettings consumer,
        Rules rules,
        RetryPolicy retryPolicy,
        FailureClassifier classifier,
        Decoder<K, V> decoder,
        SliceHandler<K, V> handler,
        @Nullable Duration handlerTimeout,
        @Nullable ThreadFactory threadFactory,
        Duration drainTimeout,
        Duration stallAfter) {}
