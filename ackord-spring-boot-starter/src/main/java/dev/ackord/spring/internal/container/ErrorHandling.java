package dev.ackord.spring.internal.container;

import dev.ackord.internal.Failures;
import dev.ackord.listen.FailureKind;
import dev.ackord.listen.ListenerBuilder;
import java.time.Duration;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.SeekUtils;
import org.springframework.kafka.support.converter.ConversionException;
import org.springframework.kafka.support.serializer.DeserializationException;
import org.springframework.messaging.converter.MessageConversionException;
import org.springframework.messaging.handler.invocation.MethodArgumentResolutionException;

/** Sets how Ackord treats the failures that reach it. */
final class ErrorHandling {
    /** A worker gives up its retries, because the partition is being handed over. It costs the record nothing. */
    static final class HandedBack extends RuntimeException {
        private static final long serialVersionUID = 1L;

        HandedBack() {
            super(null, null, false, false);
        }
    }

    private ErrorHandling() {}

    static void configure(ListenerBuilder<?, ?> builder, @Nullable CommonErrorHandler applicationsHandler) {
        builder.classify(ErrorHandling::classify);
        if (applicationsHandler != null) {
            // Only that handler may skip a record, and no topic is kept from the listener as holding its dead letters.
            builder.retryForever().deadLetterTopic(topic -> topic + ".never-written");
            return;
        }
        // As Spring's default handler does, except in the end.
        builder.attempts(SeekUtils.DEFAULT_MAX_FAILURES)
                .backOff(Duration.ZERO, Duration.ZERO)
                .neverRetry(
                        DeserializationException.class,
                        MessageConversionException.class,
                        ConversionException.class,
                        MethodArgumentResolutionException.class,
                        NoSuchMethodException.class,
                        ClassCastException.class);
    }

    private static @Nullable FailureKind classify(Throwable thrown) {
        if (thrown instanceof HandedBack) {
            return FailureKind.OUTAGE;
        }
        // These would stop an Ackord listener, but under Spring no exception from a listener method does.
        boolean refused = Failures.causes(thrown).stream()
                .anyMatch(cause -> cause instanceof AuthenticationException || cause instanceof AuthorizationException);
        return refused ? FailureKind.RETRY : null;
    }
}
