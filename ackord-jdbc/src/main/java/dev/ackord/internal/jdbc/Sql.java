package dev.ackord.internal.jdbc;

import dev.ackord.internal.Failures;
import dev.ackord.internal.Outages;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement in one call. */
public final class Sql {
    private Sql() {}

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface Lookup<T> {
        List<T> find() throws SQLException;
    }

    public static int update(Connection connection, String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            return statement.executeUpdate();
        }
    }

    public static <T> List<T> query(
            Connection connection, String sql, RowReader<T> reader, @Nullable Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        }
    }

    /** Finds a row, which it inserts if it is missing, also when others do the same. Needs auto-commit. */
    public static <T> T findOrInsert(Lookup<T> lookup, Connection connection, String insert, Object... parameters)
            throws SQLException {
        List<T> found = lookup.find();
        if (!found.isEmpty()) {
            return found.get(0);
        }
        try {
            update(connection, insert, parameters);
        } catch (SQLException e) {
            if (lookup.find().isEmpty()) {
                throw e;
            }
        }
        return lookup.find().get(0);
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
    }

    /** {@code count} copies of {@code item}, separated by commas. */
    public static String repeat(String item, int count) {
        return String.join(",", Collections.nCopies(count, item));
    }

    /** Whether the failure or one of its causes has an SQLSTATE that starts with {@code prefix}. */
    public static boolean hasState(Throwable failure, String prefix) {
        return Failures.causes(failure).stream().anyMatch(cause -> Outages.hasState(cause, prefix));
    }

    /** Whether the database gave up the transaction in favour of another, as in a deadlock. */
    public static boolean isConflict(Throwable failure) {
        return Failures.causes(failure).stream().anyMatch(Outages::isDeadlock);
    }

    /** Whether the database rolled the transaction back, for a conflict or for any other reason. */
    public static boolean isRollback(Throwable failure) {
        return hasState(failure, "40");
    }

    public static boolean isConstraintViolation(Throwable failure) {
        return hasState(failure, "23");
    }
}
