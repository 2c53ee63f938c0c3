package dev.ackord.lab;

import dev.ackord.testkit.TestkitException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Where handlers behind the inbox write. It has no unique key, so only the inbox keeps a repeat out. */
final class AppliedTable {
    record Row(String id, long epochMillis) {}

    private AppliedTable() {}

    static void create(String jdbcUrl) {
        try (var connection = DriverManager.getConnection(jdbcUrl);
                var statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE applied (
                        seq BIGINT GENERATED ALWAYS AS IDENTITY, topic VARCHAR(255), id VARCHAR(255), millis BIGINT)""");
        } catch (SQLException e) {
            throw new TestkitException("Cannot create the lab's table", e);
        }
    }

    static void insert(Connection connection, String topic, String id) throws SQLException {
        try (var insert = connection.prepareStatement("INSERT INTO applied (topic, id, millis) VALUES (?, ?, ?)")) {
            insert.setString(1, topic);
            insert.setString(2, id);
            insert.setLong(3, System.currentTimeMillis());
            insert.executeUpdate();
        }
    }

    static List<Row> read(String jdbcUrl, String topic) {
        try (var connection = DriverManager.getConnection(jdbcUrl);
                var select =
                        connection.prepareStatement("SELECT id, millis FROM applied WHERE topic = ? ORDER BY seq")) {
            select.setString(1, topic);
            List<Row> rows = new ArrayList<>();
            try (var result = select.executeQuery()) {
                while (result.next()) {
                    rows.add(new Row(result.getString(1), result.getLong(2)));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new TestkitException("Cannot read the lab's table", e);
        }
    }
}
