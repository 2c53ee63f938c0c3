package dev.ackord.spring.internal;

import dev.ackord.Telemetry;
import dev.ackord.outbox.Backlog;

/** The starter's metrics, behind an interface since Micrometer is optional. */
public interface Meters {
    Meters NONE = new Meters() {};

    /** Reports listeners' figures. It leaves their calls alone, which Spring's own timer or observation covers. */
    default Telemetry forListeners() {
        return Telemetry.NONE;
    }

    /** Passes trace context on. */
    default Telemetry tracing() {
        return Telemetry.NONE;
    }

    default void watch(String listenerId, dev.ackord.inbox.Inbox inbox) {}

    default void watch(Backlog backlog) {}
}
