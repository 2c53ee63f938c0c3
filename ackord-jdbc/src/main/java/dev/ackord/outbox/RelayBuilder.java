package dev.ackord.outbox;

import dev.ackord.Ackord;
import dev.ackord.internal.Clients;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Durations;
import java.time.Duration;
import javax.sql.DataSource;

/** The settings of a {@link Relay}. Those of its producer are the {@link Ackord}'s. */
public final class RelayBuilder {
    private static final Duration LONGEST = Duration.ofDays(1);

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
        Relay relay = new Relay(clients, Database.open(dataSource, "outbox"), pollInterval, lease, anyTopic);
        clients.own(relay);
        relay.begin();
        return relay;
    }
}
