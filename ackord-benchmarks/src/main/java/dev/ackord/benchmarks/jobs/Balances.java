package dev.ackord.benchmarks.jobs;

import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The application's table. Each event adds an amount to its key's account, so a loss or a repeat shows in the sum. */
public final class Balances extends Sink {
    private static final String ON_CONFLICT_ADD =
            " ON CONFLICT (account) DO UPDATE SET amount = balances.amount + excluded.amount";

    private final DatabaseKind database;
    private final int accounts;
    private final String upsert;

    /** One account for each key. */
    public Balances(DatabaseKind database) {
        this(database, Integer.MAX_VALUE);
    }

    /** Keys share this many accounts, and so contend for their rows. */
    public Balances(DatabaseKind database, int accounts) {
        this.database = database;
        this.accounts = accounts;
        upsert = switch (database) {
            case POSTGRESQL -> "INSERT INTO balances VALUES (?, ?)" + ON_CONFLICT_ADD;
            case MYSQL, MARIADB ->
                "INSERT INTO balances VALUES (?, ?) ON DUPLICATE KEY UPDATE amount = amount + VALUES(amount)";
            case H2 ->
                "MERGE INTO balances USING (VALUES (CAST(? AS INT), CAST(? AS BIGINT))) AS event (id, added) ON account = id"
                        + " WHEN MATCHED THEN UPDATE SET amount = amount + added WHEN NOT MATCHED THEN INSERT VALUES (id, added)";
        };
    }

    public DatabaseKind kind() {
        return database;
    }

    /** Every contender's record handler. */
    public void add(Pass pass, ConsumerRecord<byte[], byte[]> record, Connection connection) throws SQLException {
        pass.handle(record.value());
        add(record.value(), connection);
    }

    public void add(byte[] value, Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(upsert)) {
            statement.setInt(1, Events.keyOf(value) % accounts);
            statement.setLong(2, amount(Events.indexOf(value)));
            statement.executeUpdate();
        }
    }

    /** Every contender's batch handler: one statement, on PostgreSQL only. */
    public void addAll(Pass pass, List<ConsumerRecord<byte[], byte[]>> records, Connection connection)
            throws SQLException {
        SortedMap<Integer, Long> sums = new TreeMap<>();
        for (var record : records) {
            pass.handle(record.value());
            sums.merge(Events.keyOf(record.value()) % accounts, amount(Events.indexOf(record.value())), Long::sum);
        }
        try (PreparedStatement statement =
                connection.prepareStatement("INSERT INTO balances SELECT * FROM unnest(?, ?)" + ON_CONFLICT_ADD)) {
            statement.setObject(
                    1, sums.keySet().stream().mapToInt(Integer::intValue).toArray());
            statement.setObject(
                    2, sums.values().stream().mapToLong(Long::longValue).toArray());
            statement.executeUpdate();
        }
    }

    @Override
    Optional<DatabaseKind> database() {
        return Optional.of(database);
    }

    @Override
    void empty(Pass pass) throws SQLException {
        pass.stage()
                .execute(
                        "DROP TABLE IF EXISTS balances",
                        "CREATE TABLE balances (account INT PRIMARY KEY, amount BIGINT NOT NULL)");
    }

    @Override
    long calls(Span span, Events events) {
        return span.indexes().filter(index -> !events.isResend(index)).count();
    }

    @Override
    void verify(Pass pass, Span span, Tally calls) throws SQLException {
        Events events = new Events(pass.stage().shape());
        Map<Integer, Long> expected = new HashMap<>();
        span.indexes()
                .filter(index -> !events.isResend(index))
                .forEach(index -> expected.merge(events.key(index) % accounts, amount(index), Long::sum));
        Map<Integer, Long> stored = new HashMap<>();
        try (Connection connection = pass.stage().dataSource().getConnection();
                PreparedStatement query = connection.prepareStatement("SELECT account, amount FROM balances");
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                stored.put(rows.getInt(1), rows.getLong(2));
            }
        }
        WrongResult.unless(stored.equals(expected), "the balances are wrong");
    }

    private static long amount(int index) {
        return index + 1L;
    }
}
