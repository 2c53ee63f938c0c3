package dev.ackord.inbox;

import org.apache.kafka.common.errors.RetriableException;

/** The inbox's own work failed, which is never a record's fault. A listener treats this as an outage. */
final class InboxUnavailableException extends RetriableException {
    private static final long serialVersionUID = 1L;

    InboxUnavailableException(Exception cause) {
        super("The inbox cannot use its database: " + cause.getMessage(), cause);
    }
}
