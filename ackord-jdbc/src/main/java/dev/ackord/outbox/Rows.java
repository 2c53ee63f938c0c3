package dev.ackord.outbox;

import static java.util.stream.Collectors.joining;

import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Product;
import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The outbox table as a queue. Every read starts at the lowest id, because ids do not commit in order. */
final class Rows {
    static final int MOST_PER_READ = 10_000;
    /** Larger rows are fetched in a second step, so that a read never holds much more than {@link #MOST_BYTES}. */
    private static final int SMALL = 2048;

    private static final long MOST_BYTES = (long) MOST_PER_READ * SMALL;

    /** A list or a range may be read by a scan, which locks other rows and so waits for transactions that still add. */
    private static final String MYSQL_DELETE = "DELETE o FROM JSON_TABLE(?, '$[*]' COLUMNS (id BIGINT PATH '$')) sent"
            + " STRAIGHT_JOIN ackord_outbox o FORCE INDEX (PRIMARY) ON o.id = sent.id";

    private static final String SELECT = "SELECT id, size_bytes, topic, record_partition, record_timestamp, ";
    private static final String SELECT_FULL = SELECT + "record_key, record_value, headers FROM ackord_outbox";
    private static final String SELECT_SMALL = SELECT + ifSmall("record_key") + ", " + ifSmall("record_value") + ", "
            + ifSmall("headers") + " FROM ackord_outbox o WHERE 1 = 1";
    private static final String NOT_HELD =
            " AND NOT EXISTS (SELECT 1 FROM ackord_outbox_refused r WHERE r.lane = o.lane AND r.id <= o.id)";

    private final Database database;
    /** Only a relay sets rows aside, so once it has seen none it need not look again. */
    private boolean someMayBeSetAside = true;

    Rows(Database database) {
        this.database = database;
    }

    private static String ifSmall(String column) {
        return "CASE WHEN size_bytes <= " + SMALL + " THEN " + column + " END";
    }

    /** The oldest rows that are neither set aside, nor behind one that is, nor bound for one of these topics. */
    List<Row> next(int limit, Set<String> skippedTopics) throws SQLException {
        return database.readCommitted(connection -> {
            someMayBeSetAside = someMayBeSetAside && Refusals.exist(connection);
            String sql = SELECT_SMALL
                    + (someMayBeSetAside ? NOT_HELD : "")
                    + " AND topic <> ?".repeat(skippedTopics.size())
                    + " ORDER BY id LIMIT " + limit;
            return complete(connection, Sql.query(connection, sql, Rows::read, skippedTopics.toArray()));
        });
    }

    /** Whether {@link #after} may be used, since no row is held. */
    boolean noneIsSetAside() {
        return !someMayBeSetAside;
    }

    /** The rows that follow an id. Any thread may call this. */
    List<Row> after(long id) throws SQLException {
        String sql = SELECT_SMALL + " AND id > ? ORDER BY id LIMIT " + MOST_PER_READ;
        return database.readCommitted(connection -> complete(connection, Sql.query(connection, sql, Rows::read, id)));
    }

    boolean existUpTo(long id) throws SQLException {
        String sql = "SELECT id FROM ackord_outbox WHERE id <= ? ORDER BY id LIMIT 1";
        return !database.readCommitted(connection -> Sql.query(connection, sql, row -> true, id))
                .isEmpty();
    }

    private static List<Row> complete(Connection connection, List<Row> rows) throws SQLException {
        if (rows.stream().allMatch(Row::isComplete)) {
            return rows;
        }
        List<Row> complete = new ArrayList<>();
        List<Row> large = new ArrayList<>();
        long bytes = 0;
        for (int i = 0; i < rows.size() && bytes < MOST_BYTES; i++) {
            Row row = rows.get(i);
            (row.isComplete() ? complete : large).add(row);
            bytes += row.size();
        }
        if (!large.isEmpty()) {
            complete.addAll(Sql.query(connection, SELECT_FULL + " WHERE id IN (" + ids(large) + ")", Rows::read));
        }
        complete.sort(Comparator.comparingLong(Row::id));
        return complete;
    }

    private static Row read(ResultSet row) throws SQLException {
        return new Row(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getObject(4, Integer.class),
                row.getObject(5, Long.class),
                row.getBytes(6),
                row.getBytes(7),
                row.getBytes(8));
    }

    /** Deletes exactly these rows, which are in order. One that commits late may have an id between theirs. */
    void delete(List<Row> rows) throws SQLException {
        Product product = database.product();
        long first = rows.get(0).id();
        long last = rows.get(rows.size() - 1).id();
        database.run(connection -> {
            if (product == Product.MYSQL || product == Product.MARIADB) {
                return Sql.update(connection, MYSQL_DELETE, "[" + ids(rows) + "]");
            }
            if (last - first + 1 == rows.size()) {
                return Sql.update(connection, "DELETE FROM ackord_outbox WHERE id BETWEEN ? AND ?", first, last);
            }
            Object ids = connection.createArrayOf(
                    "bigint", rows.stream().map(Row::id).toArray(Long[]::new));
            return Sql.update(connection, "DELETE FROM ackord_outbox WHERE id = ANY (?)", ids);
        });
    }

    void setAside(Row row, Throwable cause) throws SQLException {
        someMayBeSetAside = true;
        database.run(connection -> Refusals.add(connection, row.id(), cause));
    }

    private static String ids(List<Row> rows) {
        return rows.stream().map(row -> Long.toString(row.id())).collect(joining(","));
    }
}
