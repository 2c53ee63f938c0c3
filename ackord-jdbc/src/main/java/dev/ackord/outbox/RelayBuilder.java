package dev.ackord.outbox;

import dev.ackord.Ackord;
import dev.ackord.internal.Clients;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import javax.sql.DataSource;

/** The settings of a {@link Relay}. Those of its producer are the {@link Ackord}'s. */
public final class RelayBuilder {
    private static final Duration LONGEST = Duration.ofDays(1);
    private static final Duration SHORTEST_NETWORK_TIMEOUT = Duration.ofSeconds(5);

    private final Ackord ackord;
    private final DataSource dataSource;
    private Duration pollInterval = Duration.ofMillis(50);
    private Duration lease = Duration.ofSeconds(10);
    private boolean anyTopic;

    RelayBuilder(Ackord ackord, DataSource dataSource) {
        this.ackord = ackord;
        this.dataSource = dataSource;
    }

    /** The longest pause between two looks at an empty table. The default is 50 ms. */
    public RelayBuilder pollInterval(Duration interval) {
        pollInterval = Durations.checked("pollInterval", interval, LONGEST);
        return this;
    }

    /** How long the working relay may be silent before another takes over. The default is 10 s. Give all the same. */
    public RelayBuilder lease(Duration duration) {
        lease = Durations.checked("lease", duration, LONGEST);
        return this;
    }

    /** Publishes also to topics that cannot survive the loss of a broker, whose rows would otherwise wait. */
    public RelayBuilder acceptingAnyTopic() {
        anyTopic = true;
        return this;
    }

    /** Starts the relay, which runs until it or the {@link Ackord} is closed. */
    public Relay start() {
        Clients clients = Clients.of(ackord);
        // The lease is renewed while the worker waits, so a wait without end would keep every standby out.
        Duration networkTimeout = Collections.max(List.of(lease.multipliedBy(3), SHORTEST_NETWORK_TIMEOUT));
        Database database = Database.open(dataSource, "outbox", networkTimeout);
        Relay relay = new Relay(clients, database, pollInterval, lease, anyTopic);
        clients.own(relay);
        relay.begin();
        return relay;
    }
}
