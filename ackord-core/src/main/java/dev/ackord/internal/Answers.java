package dev.ackord.internal;

import dev.ackord.AckordException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Waits for the admin client. A failure is an {@link AckordException} that names the action, with Kafka's as its cause. */
record Answers(String servers, Duration timeout) {
    Answers within(Duration limit) {
        return new Answers(servers, limit);
    }

    <T> T await(String action, KafkaFuture<T> answer) {
        try {
            return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (java.util.concurrent.TimeoutException e) {
            throw failed(action, new TimeoutException("No answer in " + timeout.toMillis() + " ms"));
        } catch (ExecutionException e) {
            throw failed(action, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Empty if the topic that was asked about is missing. */
    <T> Optional<T> unlessMissing(String action, KafkaFuture<T> answer) {
        try {
            return Optional.of(await(action, answer));
        } catch (AckordException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private AckordException failed(String action, Throwable cause) {
        String reason = cause.getMessage();
        if (cause instanceof TimeoutException) {
            reason = "Kafka at " + servers + " does not answer. Check that it runs, and that security.protocol is the"
                    + " one it expects.";
        } else if (cause instanceof RuntimeException unchecked) {
            reason = Failures.explain(unchecked).getMessage();
        }
        return new AckordException("Could not " + action + ": " + reason, cause);
    }
}
