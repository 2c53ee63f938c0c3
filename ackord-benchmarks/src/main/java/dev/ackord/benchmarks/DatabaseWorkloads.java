package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.Workloads.CONSUMERS;
import static dev.ackord.testkit.database.DatabaseKind.POSTGRESQL;

import dev.ackord.benchmarks.contenders.AckordInbox;
import dev.ackord.benchmarks.contenders.AckordInbox.Form;
import dev.ackord.benchmarks.contenders.AckordRelay;
import dev.ackord.benchmarks.contenders.CrowdedInbox;
import dev.ackord.benchmarks.contenders.Poller;
import dev.ackord.benchmarks.contenders.SpringBatchInbox;
import dev.ackord.benchmarks.contenders.SpringInbox;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.OutboxDrain;
import dev.ackord.benchmarks.jobs.Shape;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.List;

/** The workloads that use a database. */
final class DatabaseWorkloads {
    /** Prime, so that every partition touches every account. */
    private static final int HOT_ACCOUNTS = 101;

    private static final int TOP_RECORD_RATE = 80_000;

    private DatabaseWorkloads() {}

    static List<Workload> all() {
        return List.of(
                records(),
                batches("W4b", "once into PostgreSQL, batch handler", 1.2),
                batches("W4b-resent", "W4b with one event in a hundred sent twice", 0.9)
                        .on(Shape::withResends),
                recordsInto(
                        "W4-hot", "W4 with all keys contending for 101 rows", new Balances(POSTGRESQL, HOT_ACCOUNTS)),
                crowded(),
                recordsInto("W4-mysql", "W4 on MySQL", new Balances(DatabaseKind.MYSQL)),
                recordsInto("W4-mariadb", "W4 on MariaDB", new Balances(DatabaseKind.MARIADB)),
                recordsInto("W4-h2", "W4 on an H2 server", new Balances(DatabaseKind.H2)),
                outbox());
    }

    private static Workload records() {
        Balances balances = new Balances(POSTGRESQL);
        Entry shared = ackord("shared", sharing(balances));
        Entry unshared = ackord("unshared", new AckordInbox(balances, Form.TRANSACTION_PER_RECORD, CONSUMERS));
        Entry spring = peer("Spring", new SpringInbox(balances, CONSUMERS));
        return new Workload(
                "W4",
                "once into PostgreSQL, record handler",
                new Drain(balances),
                TOP_RECORD_RATE,
                List.of(shared, unshared, spring),
                List.of(rate(shared, 6, spring), rate(unshared, 1, spring)));
    }

    private static Workload recordsInto(String id, String title, Balances balances) {
        Entry shared = ackord("shared", sharing(balances));
        Entry spring = peer("Spring", new SpringInbox(balances, CONSUMERS));
        return new Workload(
                id,
                title,
                new Drain(balances),
                TOP_RECORD_RATE,
                List.of(shared, spring),
                List.of(rate(shared, 0.9, spring)));
    }

    private static Workload crowded() {
        Balances balances = new Balances(POSTGRESQL);
        Entry crowded = ackord("10 million ids", new CrowdedInbox(sharing(balances), 10_000_000));
        Entry empty = ackord("empty inbox", sharing(balances));
        return new Workload(
                "W4-10m",
                "W4 with 10 million ids already in the inbox",
                new Drain(balances),
                TOP_RECORD_RATE,
                List.of(crowded, empty),
                List.of(rate(crowded, 0.7, empty)));
    }

    private static Workload batches(String id, String title, double target) {
        Balances balances = new Balances(POSTGRESQL);
        Entry ackord = ackord("", new AckordInbox(balances, Form.BATCH, CONSUMERS));
        Entry spring = peer("Spring tuned by hand", new SpringBatchInbox(balances, CONSUMERS));
        return new Workload(
                id,
                title,
                new Drain(balances),
                200_000,
                List.of(ackord, spring),
                List.of(rate(ackord, target, spring)));
    }

    private static Workload outbox() {
        Entry ackord = ackord("", new AckordRelay());
        Entry poller = Entry.limit("Hand-written poller", new Poller());
        return new Workload(
                "W6",
                "outbox drain",
                new OutboxDrain(),
                200_000,
                List.of(ackord, poller),
                List.of(rate(ackord, 0.9, poller)));
    }

    private static AckordInbox sharing(Balances balances) {
        return new AckordInbox(balances, Form.SHARED_TRANSACTIONS, CONSUMERS);
    }
}
