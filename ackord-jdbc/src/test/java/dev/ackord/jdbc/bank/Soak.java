package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.DatabaseContract.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.jdbc.TestDatabase;
import dev.ackord.jdbc.bank.Instance.Service;
import dev.ackord.jdbc.bank.Trends.Gauge;
import dev.ackord.testkit.database.DatabaseKind;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Runs the bank on PostgreSQL under faults for a long time, and fails if anything is wrong or grows. */
public final class Soak {
    private static final Duration PAUSE_BETWEEN_TRANSFERS = Duration.ofMillis(50);
    private static final int SHORTEST_MINUTES = 3;
    private static final int ROWS = 10;

    private final Bank bank;
    private final Duration length;
    private final Trends trends = new Trends();

    private Soak(Bank bank, Duration length) {
        this.bank = bank;
        this.length = length;
    }

    /** Takes the minutes, the seed and the log file. */
    public static void main(String[] arguments) {
        if (!arguments[0].matches("\\d{1,6}")
                || Integer.parseInt(arguments[0]) < SHORTEST_MINUTES
                || !arguments[1].matches("\\d{1,18}")) {
            System.err.println("Usage: ackord-jdbc/soak [MINUTES [SEED]], in whole numbers, with at least "
                    + SHORTEST_MINUTES + " minutes.");
            System.exit(2);
        }
        int status = 1;
        try {
            status =
                    passes(Duration.ofMinutes(Long.parseLong(arguments[0])), Long.parseLong(arguments[1]), arguments[2])
                            ? 0
                            : 1;
        } catch (Exception | AssertionError e) {
            e.printStackTrace(System.err);
        } finally {
            System.out.println(
                    status == 0 ? "Passed." : "FAILED. The faults and the services' logs are in " + arguments[2]);
            System.exit(status);
        }
    }

    private static boolean passes(Duration length, long seed, String logFile) throws IOException, SQLException {
        try (PrintStream log = new PrintStream(logFile, UTF_8);
                Bank bank = new Bank(DatabaseKind.POSTGRESQL, log::println)) {
            return new Soak(bank, length).run(seed);
        }
    }

    private boolean run(long seed) throws SQLException {
        // A crash wipes the counts that autovacuum goes by, and here crashes come as often as its default naps.
        bank.books.execute("ALTER SYSTEM SET autovacuum_naptime = '5s'");
        bank.books.execute("SELECT pg_reload_conf()");
        Duration retention = length.dividedBy(8);
        bank.openForSoak(retention);
        System.out.printf(
                "Seed %d, %d minutes, ids retained for %d s.%n%n", seed, length.toMinutes(), retention.toSeconds());
        Customers customers = new Customers(bank.tellers, seed, PAUSE_BETWEEN_TRANSFERS);
        try (customers) {
            bank.awaitFirstEntry();
            sabotage(new Saboteur(bank, customers, seed), customers);
        }
        System.out.printf("%n%s.%n", new Audit(bank, customers.requested()).check());
        List<String> growth = trends.growth();
        growth.forEach(System.out::println);
        return growth.isEmpty();
    }

    private void sabotage(Saboteur saboteur, Customers customers) {
        measure(0);
        System.out.println("| Minute | Faults | Transfers | " + String.join(" | ", trends.names()) + " |");
        System.out.println("|" + "--:|".repeat(3 + trends.names().size()));
        double shownUpTo = 0;
        for (int faults = 1; shownUpTo < 1; faults++) {
            // A crash also forgets which pages vacuum has freed since the last checkpoint, and then indexes only grow.
            await().ignoreExceptions().untilAsserted(() -> bank.books.execute("CHECKPOINT"));
            saboteur.strike();
            Duration elapsed = saboteur.elapsed();
            double time = (double) elapsed.toMillis() / length.toMillis();
            measure(time);
            if ((int) (time * ROWS) > (int) (shownUpTo * ROWS)) {
                System.out.printf(
                        Locale.ROOT,
                        "| %.1f | %d | %,d | %s |%n",
                        elapsed.toSeconds() / 60.0,
                        faults,
                        customers.count(),
                        trends.cells(shownUpTo, Math.nextUp(time)));
                shownUpTo = Math.nextUp(time);
            }
        }
    }

    private void measure(double time) {
        for (Service service : Service.values()) {
            Vitals vitals = Vitals.of(bank.veteran(service));
            String name = service.name().charAt(0) + service.name().substring(1).toLowerCase(Locale.ROOT);
            trends.add(new Gauge(name + " MB", 1, 1.1, 2), time, vitals.heapBytes() / 1e6);
            trends.add(new Gauge(name + " threads", 0, 1, 3), time, vitals.threads());
        }
        String clients = "SELECT COUNT(*) FROM pg_stat_activity WHERE backend_type = 'client backend'";
        trends.add(new Gauge("Connections", 0, 1, 6), time, number(bank.books, clients));
        measureTable("Inbox", bank.books, time);
        measureTable("Outbox", bank.tellers, time);
    }

    private void measureTable(String part, TestDatabase database, double time) {
        String table = "ackord_" + part.toLowerCase(Locale.ROOT);
        trends.add(new Gauge(part + " rows", 0, 1.5, 500), time, number(database, "SELECT COUNT(*) FROM " + table));
        double bytes = number(database, "SELECT pg_total_relation_size('" + table + "')");
        trends.add(new Gauge(part + " kB", 0, 1.25, 300), time, bytes / 1e3);
    }

    /** The pool may still hold connections from before a crash. */
    private static double number(TestDatabase database, String query) {
        Object value = await().ignoreExceptions()
                .until(() -> database.column(query), rows -> !rows.isEmpty())
                .get(0);
        return ((Number) value).doubleValue();
    }
}
