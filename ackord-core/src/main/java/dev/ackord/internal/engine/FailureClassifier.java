package dev.ackord.internal.engine;

import dev.ackord.internal.Failures;
import dev.ackord.internal.Outages;
import dev.ackord.internal.WeakTopicException;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Failure.Stage;
import dev.ackord.listen.FailureKind;
import dev.ackord.listen.InvalidRecordException;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** Reads an exception's chain of causes to tell what kind of failure it is. The user's rule goes first. */
public record FailureClassifier(
        Function<Throwable, @Nullable FailureKind> usersRule, List<Class<? extends Throwable>> neverRetried) {

    Failure classify(Throwable thrown, Stage stage, int suspects) {
        List<Throwable> causes = Failures.causes(thrown);
        FailureKind kind;
        try {
            kind = usersRule.apply(thrown);
        } catch (RuntimeException | Error broken) {
            return new Failure(
                    FailureKind.FATAL, stage, broken, suspects, "a classify rule that threw " + summary(broken));
        }
        Throwable outage = causes.stream()
                .filter(cause -> Outages.isOutage(cause) && !isNeverRetried(cause))
                .findFirst()
                .orElse(null);
        if (kind == null) {
            kind = defaultKind(causes, stage, outage != null);
        }
        return new Failure(kind, stage, thrown, suspects, summary(outage == null ? thrown : outage));
    }

    private FailureKind defaultKind(List<Throwable> causes, Stage stage, boolean outage) {
        if (causes.get(0) instanceof Error error && !(error instanceof StackOverflowError)) {
            return FailureKind.FATAL;
        }
        if (causes.stream().anyMatch(FailureClassifier::isNoRecordsFault)) {
            return FailureKind.FATAL;
        }
        if (causes.stream().anyMatch(InvalidRecordException.class::isInstance)) {
            return FailureKind.INVALID;
        }
        if (outage) {
            return FailureKind.OUTAGE;
        }
        return stage != Stage.HANDLER || causes.stream().anyMatch(this::isNeverRetried)
                ? FailureKind.INVALID
                : FailureKind.RETRY;
    }

    /** These would fail every record alike, and no wait mends them. */
    private static boolean isNoRecordsFault(Throwable cause) {
        return cause instanceof OutOfMemoryError
                || cause instanceof WeakTopicException
                || cause instanceof AuthenticationException
                || cause instanceof AuthorizationException;
    }

    private boolean isNeverRetried(Throwable cause) {
        return neverRetried.stream().anyMatch(type -> type.isInstance(cause));
    }

    /** The type and the place. Other people's messages often quote the payload, so they go only into the dead letter. */
    private static String summary(Throwable thrown) {
        if (thrown instanceof WeakTopicException || thrown instanceof AuthorizationException) {
            return thrown.toString();
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        return thrown.getClass().getName() + (frames.length == 0 ? "" : " at " + frames[0]);
    }
}
