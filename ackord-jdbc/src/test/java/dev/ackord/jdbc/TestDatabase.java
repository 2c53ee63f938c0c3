package dev.ackord.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** An empty database on a server that all tests share. Its defaults are hostile: Latin-1, and blind to case. */
public final class TestDatabase implements AutoCloseable {
    private static final Map<DatabaseKind, DatabaseServer> SERVERS = new EnumMap<>(DatabaseKind.class);
    private static final AtomicInteger USERS = new AtomicInteger();

    private final DatabaseKind kind;
    private final String url;
    private final List<HikariDataSource> pools = new ArrayList<>();
    private final HikariDataSource pool;

    /** Skips the test if the database is not installed. */
    public TestDatabase(DatabaseKind kind) {
        this.kind = kind;
        url = server(kind)
                .createDatabase(
                        switch (kind) {
                            case POSTGRESQL -> "ENCODING 'LATIN1' TEMPLATE template0";
                            case MYSQL, MARIADB -> "CHARACTER SET latin1 COLLATE latin1_swedish_ci";
                            case H2 -> ";IGNORECASE=TRUE";
                        });
        pool = newPool(settings -> {});
    }

    public static synchronized DatabaseServer server(DatabaseKind kind) {
        assumeTrue(kind.isInstalled(), kind.missingMessage());
        return SERVERS.computeIfAbsent(kind, DatabaseServer::start);
    }

    public String url() {
        return url;
    }

    public HikariDataSource pool() {
        return pool;
    }

    public HikariDataSource newPool(Consumer<HikariDataSource> settings) {
        HikariDataSource created = poolOn(url);
        settings.accept(created);
        pools.add(created);
        return created;
    }

    public static HikariDataSource poolOn(String url) {
        HikariDataSource created = new HikariDataSource();
        created.setJdbcUrl(url);
        created.setMinimumIdle(1);
        created.setInitializationFailTimeout(-1);
        return created;
    }

    /** A pool whose user may read and write these tables, and do nothing else. */
    public HikariDataSource poolWithoutDdlRights(String... tables) throws SQLException {
        String user = "plain" + USERS.incrementAndGet();
        boolean mySql = kind == DatabaseKind.MYSQL || kind == DatabaseKind.MARIADB;
        execute("CREATE USER " + user + (mySql ? " IDENTIFIED BY" : " PASSWORD") + " 'secret'");
        for (String table : tables) {
            execute("GRANT SELECT, INSERT, UPDATE, DELETE ON " + table + " TO " + user);
        }
        if (kind == DatabaseKind.POSTGRESQL) {
            execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
        }
        String own = url.replaceFirst("(?i)(user=)\\w+", "$1" + user).replaceFirst("(?i)(password=)\\w+", "$1secret");
        return newPool(settings -> settings.setJdbcUrl(own));
    }

    /** Runs the DDL that ships in the jar, as a migration tool would. */
    public void runShippedDdl(String part) throws IOException, SQLException {
        runScript("/dev/ackord/jdbc/" + dialect() + "/" + part + ".sql");
    }

    public String dialect() {
        return switch (kind) {
            case POSTGRESQL -> "postgresql";
            case MYSQL, MARIADB -> "mysql";
            case H2 -> "h2";
        };
    }

    /** Runs a script in which {@code X'..'} stands for bytes. */
    public void runScript(String resource) throws IOException, SQLException {
        try (InputStream script = TestDatabase.class.getResourceAsStream(resource)) {
            for (String sql : new String(script.readAllBytes(), UTF_8).strip().split(";\n|;$", 0)) {
                execute(kind == DatabaseKind.POSTGRESQL ? sql.replace("X'", "'\\x") : sql);
            }
        }
    }

    public void execute(String sql, Object... parameters) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            execute(connection, sql, parameters);
        }
    }

    public static void execute(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
        }
    }

    /** The first column of each row. */
    public List<Object> column(String sql) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return column(connection, sql);
        }
    }

    public static List<Object> column(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = statement.executeQuery()) {
            List<Object> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getObject(1));
            }
            return values;
        }
    }

    public long count(String from) throws SQLException {
        return ((Number) column("SELECT COUNT(*) FROM " + from).get(0)).longValue();
    }

    /** The definition of a column that numbers rows as they are inserted. */
    public static String serial(DatabaseKind kind) {
        return kind == DatabaseKind.POSTGRESQL ? "BIGSERIAL PRIMARY KEY" : "BIGINT AUTO_INCREMENT PRIMARY KEY";
    }

    @Override
    public void close() {
        pools.forEach(HikariDataSource::close);
    }
}
