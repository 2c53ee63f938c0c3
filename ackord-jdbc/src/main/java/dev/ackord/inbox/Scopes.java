package dev.ackord.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.AckordException;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Sql;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers each pair of group and topic, so that an index entry spends four bytes on them. */
final class Scopes {
    private static final int LONGEST_GROUP = 1024;

    private record Name(String group, String topic) {}

    private final Database database;
    private final Map<Name, Integer> known = new ConcurrentHashMap<>();

    Scopes(Database database) {
        this.database = database;
    }

    int idOf(String group, String topic) throws SQLException {
        Name name = new Name(group, topic);
        Integer id = known.get(name);
        if (id == null) {
            id = database.run(connection -> register(connection, stored(group), topic));
            known.put(name, id);
        }
        return id;
    }

    /** Waits until no other transaction has called this for the group. */
    static void lockGroup(Connection connection, String group) throws SQLException {
        Sql.query(
                connection,
                "SELECT id FROM ackord_inbox_scope WHERE group_name = ? ORDER BY topic FOR UPDATE",
                row -> true,
                stored(group));
    }

    /** ASCII without spaces, which every character set holds and no collation pads. */
    private static String stored(String group) {
        String encoded = URLEncoder.encode(group, UTF_8);
        if (encoded.length() > LONGEST_GROUP) {
            throw new AckordException("The group's name takes " + encoded.length()
                    + " characters when URL-encoded, and the inbox holds " + LONGEST_GROUP + ". Use a shorter name.");
        }
        return encoded;
    }

    private static int register(Connection connection, String group, String topic) throws SQLException {
        return Sql.findOrInsert(
                () -> find(connection, group, topic),
                connection,
                "INSERT INTO ackord_inbox_scope (group_name, topic) VALUES (?, ?)",
                group,
                topic);
    }

    private static List<Integer> find(Connection connection, String group, String topic) throws SQLException {
        return Sql.query(
                connection,
                "SELECT id FROM ackord_inbox_scope WHERE group_name = ? AND topic = ?",
                row -> row.getInt(1),
                group,
                topic);
    }
}
