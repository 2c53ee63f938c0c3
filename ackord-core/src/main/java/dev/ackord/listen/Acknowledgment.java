package dev.ackord.listen;

import java.time.Duration;

/**
 * Settles one record, or one list, in the manual ack modes. Any thread may call it, during the handler or after it
 * has returned. The first answer counts, and an answer for a handler call that threw is ignored.
 */
public interface Acknowledgment {
    /**
     * Marks the records done. In {@link AckMode#MANUAL_IMMEDIATE} it returns when the commit is confirmed.
     *
     * @throws dev.ackord.AckordException in {@code MANUAL_IMMEDIATE}, if the partition was taken away first
     */
    void acknowledge();

    /** Delivers the records again after the delay, ahead of those that wait behind them. It spends no attempt. */
    void nack(Duration delay);
}
