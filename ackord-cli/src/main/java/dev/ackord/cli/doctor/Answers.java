package dev.ackord.cli.doctor;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.AuthorizationException;

/** Waits for the cluster's answers. One that is denied or does not come becomes a finding that says so. */
record Answers(List<Finding> findings) {
    <T> Optional<T> await(KafkaFuture<T> future, Place place, String what, String right) throws InterruptedException {
        try {
            return Optional.of(future.get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AuthorizationException) {
                findings.add(Rule.UNCHECKED.at(
                        place, null, what + " are unchecked: that needs " + right + ".", "Grant " + right + "."));
            } else {
                findings.add(Rule.NO_ANSWER.at(
                        place,
                        null,
                        what + " are unchecked: the cluster answered with "
                                + requireNonNullElse(e.getCause(), e).getClass().getSimpleName() + ".",
                        "Run again when all brokers are up, or with a longer --timeout."));
            }
            return Optional.empty();
        }
    }
}
