package dev.ackord.publish;

import dev.ackord.AckordException;

/** The brokers did not confirm a record. The cause is the Kafka client's own exception. */
public final class SendFailedException extends AckordException {
    private static final long serialVersionUID = 1L;

    private final String eventId;
    private final boolean outcomeUnknown;

    public SendFailedException(String message, String eventId, boolean outcomeUnknown, Throwable cause) {
        super(message, cause);
        this.eventId = eventId;
        this.outcomeUnknown = outcomeUnknown;
    }

    /** The record's event id. Send it again under this id, and an inbox applies it once whatever the outcome was. */
    public String eventId() {
        return eventId;
    }

    /** Whether the record may be in the topic all the same, now or later. */
    public boolean isOutcomeUnknown() {
        return outcomeUnknown;
    }
}
