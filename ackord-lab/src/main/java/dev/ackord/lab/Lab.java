package dev.ackord.lab;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays runs, one after another, on three brokers of its own that it starts when they are first needed. */
public final class Lab implements AutoCloseable {
    static final int BROKERS = 3;

    private @Nullable KafkaCluster cluster;
    private @Nullable DatabaseServer database;

    /** Plays one run, and tells {@code audience} each event as it happens. */
    public RunResult play(Setup setup, Consumer<Event> audience) {
        RunResult result = new Run(setup, cluster(), this::jdbcUrl, audience).play();
        if (result.error() != null) {
            // Nobody knows what state the broken story left the brokers in.
            close();
        }
        return result;
    }

    private KafkaCluster cluster() {
        if (cluster == null) {
            cluster = KafkaCluster.builder()
                    .brokers(BROKERS)
                    .quickFailover()
                    .set("replica.lag.time.max.ms", 3_000)
                    .faults()
                    .start();
        }
        return cluster;
    }

    private String jdbcUrl() {
        if (database == null) {
            database = DatabaseServer.start(DatabaseKind.H2);
            AppliedTable.create(database.jdbcUrl());
        }
        return database.jdbcUrl();
    }

    @Override
    public void close() {
        if (cluster != null) {
            cluster.close();
            cluster = null;
        }
        if (database != null) {
            database.close();
            database = null;
        }
    }
}
