package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.limit;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.Variants.duel;
import static dev.ackord.benchmarks.WarmUp.FIFTH;
import static dev.ackord.benchmarks.WarmUp.HALF;
import static dev.ackord.benchmarks.WarmUp.TENTH;
import static dev.ackord.benchmarks.Workloads.CONSUMERS;
import static dev.ackord.testkit.database.DatabaseKind.POSTGRESQL;

import dev.ackord.benchmarks.contenders.AckordInbox;
import dev.ackord.benchmarks.contenders.AckordInbox.Form;
import dev.ackord.benchmarks.contenders.AckordRelay;
import dev.ackord.benchmarks.contenders.Caller;
import dev.ackord.benchmarks.contenders.CrowdedInbox;
import dev.ackord.benchmarks.contenders.Poller;
import dev.ackord.benchmarks.contenders.SpringBatchInbox;
import dev.ackord.benchmarks.contenders.SpringInbox;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.OutboxDrain;
import dev.ackord.benchmarks.jobs.Sending;
import dev.ackord.benchmarks.jobs.Shape;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.List;

/** The workloads that use a database. */
final class DatabaseWorkloads {
    /** Prime, so that every partition touches every account. */
    private static final int HOT_ACCOUNTS = 101;

    private static final int TOP_RECORD_RATE = 80_000;
    private static final int TOP_BATCH_RATE = 250_000;
    private static final Balances BALANCES = new Balances(POSTGRESQL);
    private static final Job INBOX = new Drain(BALANCES);
    private static final Entry UNSHARED =
            ackord("unshared", new AckordInbox(BALANCES, Form.TRANSACTION_PER_RECORD, CONSUMERS));
    private static final Entry BATCHES = ackord("", new AckordInbox(BALANCES, Form.BATCH, CONSUMERS));
    private static final Entry SPRING = spring(BALANCES);
    private static final Entry SPRING_BATCHES = peer("Spring tuned by hand", new SpringBatchInbox(BALANCES, CONSUMERS));

    private DatabaseWorkloads() {}

    static List<Workload> main() {
        return List.of(
                records("W4", "once into PostgreSQL, record handler"),
                new Workload(
                        "W4b",
                        "once into PostgreSQL, batch handler",
                        INBOX,
                        TOP_BATCH_RATE,
                        rate(BATCHES, 1.2, SPRING_BATCHES)),
                new Workload(
                                "W6",
                                "outbox drain",
                                new OutboxDrain(),
                                200_000,
                                rate(ackord("", new AckordRelay()), 0.9, limit("Hand-written poller", new Poller())))
                        .warmingUp(HALF),
                duel(
                                "W9",
                                "the caller's transactions, each with an outbox row",
                                new Sending(BALANCES),
                                10_000,
                                ackord("", new Caller(BALANCES, Caller.Kind.ACKORD_OUTBOX)),
                                peer("Hand-written insert", new Caller(BALANCES, Caller.Kind.OWN_OUTBOX)))
                        .also(limit("No outbox", new Caller(BALANCES, Caller.Kind.NO_OUTBOX)))
                        .warmingUp(TENTH));
    }

    static List<Workload> variants() {
        return List.of(
                recordsInto("W4-mysql", "W4 on MySQL", new Balances(DatabaseKind.MYSQL)),
                recordsInto("W4-mariadb", "W4 on MariaDB", new Balances(DatabaseKind.MARIADB)),
                recordsInto("W4-h2", "W4 on an H2 server", new Balances(DatabaseKind.H2)),
                duel("W4b-resent", "W4b with 1% of events sent twice", INBOX, TOP_BATCH_RATE, BATCHES, SPRING_BATCHES)
                        .on(Shape::withResends),
                recordsInto("W4-hot", "W4 with all keys on 101 rows", new Balances(POSTGRESQL, HOT_ACCOUNTS)),
                new Workload(
                                "W4-10m",
                                "W4 with 10 million ids in the inbox",
                                INBOX,
                                TOP_RECORD_RATE,
                                rate(
                                        ackord("10 million ids", new CrowdedInbox(sharing(BALANCES), 10_000_000)),
                                        0.7,
                                        ackord("empty inbox", sharing(BALANCES))))
                        .warmingUp(FIFTH));
    }

    static Workload records(String id, String title) {
        return new Workload(
                id,
                title,
                INBOX,
                TOP_RECORD_RATE,
                rate(ackord("shared", sharing(BALANCES)), 6, SPRING),
                rate(UNSHARED, 1, SPRING));
    }

    /** Like for like: a transaction for each record. */
    static Workload unshared(String id, String title) {
        return duel(id, title, INBOX, 2_000, UNSHARED, SPRING);
    }

    private static Workload recordsInto(String id, String title, Balances balances) {
        return duel(
                id, title, new Drain(balances), TOP_RECORD_RATE, ackord("shared", sharing(balances)), spring(balances));
    }

    private static Entry spring(Balances balances) {
        return peer("Spring", new SpringInbox(balances, CONSUMERS));
    }

    private static AckordInbox sharing(Balances balances) {
        return new AckordInbox(balances, Form.SHARED_TRANSACTIONS, CONSUMERS);
    }
}
