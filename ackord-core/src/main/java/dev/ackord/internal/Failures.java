package dev.ackord.internal;

import dev.ackord.AckordException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;

/** Looks under an exception's wrappers. */
public final class Failures {
    /** A chain of causes can be a cycle. */
    private static final int DEEPEST_CAUSE = 20;

    private Failures() {}

    /** Gives a failure of TLS, authentication or authorization its remedy. Any other is returned as it is. */
    public static RuntimeException explain(RuntimeException failure) {
        if (failure instanceof AckordException) {
            return failure;
        }
        for (Throwable cause : causes(failure)) {
            String said = " (" + cause.getMessage() + "). ";
            if (cause instanceof SslAuthenticationException) {
                return new AckordException(
                        "The TLS handshake with Kafka failed" + said + "Check that the trust store holds the brokers'"
                                + " authority, that their certificates name their hosts, and the key store if they"
                                + " ask for a client certificate.",
                        failure);
            }
            if (cause instanceof AuthenticationException) {
                return new AckordException(
                        "Kafka refused the credentials" + said
                                + "Check sasl.jaas.config, sasl.mechanism and security.protocol.",
                        failure);
            }
            if (cause instanceof AuthorizationException) {
                return new AckordException(
                        "Kafka denied access" + said + "Grant it to this client's principal with kafka-acls.sh.",
                        failure);
            }
        }
        return failure;
    }

    /** The failure and its causes, outermost first. */
    public static List<Throwable> causes(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = failure; cause != null && chain.size() < DEEPEST_CAUSE; cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }
}
