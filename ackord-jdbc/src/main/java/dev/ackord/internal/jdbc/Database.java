package dev.ackord.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ackord.AckordException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A data source with the tables of one part of Ackord, which are checked or created on first use. */
public final class Database {
    private static final Logger log = LoggerFactory.getLogger(Database.class);
    private static final int FORMAT = 1;
    /** "IF NOT EXISTS" can still fail when instances race, at worst once for each statement of a script. */
    private static final int CREATE_ATTEMPTS = 8;

    private final DataSource dataSource;
    private final String part;
    /** Zero leaves the pool's own. */
    private final int networkTimeoutMillis;

    private final ReentrantLock preparing = new ReentrantLock();
    private volatile @Nullable Product product;

    @FunctionalInterface
    public interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private Database(DataSource dataSource, String part, int networkTimeoutMillis) {
        this.networkTimeoutMillis = networkTimeoutMillis;
        this.dataSource = requireNonNull(dataSource, "dataSource");
        this.part = part;
    }

    /**
     * Refuses now a database that can never work. One that is merely down is checked when it is next used.
     *
     * @param part "inbox" or "outbox"
     */
    public static Database open(DataSource dataSource, String part) {
        return open(dataSource, part, Duration.ZERO);
    }

    /** The same, where {@link #run} gives up on a server that is silent for so long, as on a half-open connection. */
    public static Database open(DataSource dataSource, String part, Duration networkTimeout) {
        Database database = new Database(dataSource, part, Math.toIntExact(networkTimeout.toMillis()));
        try {
            database.product();
        } catch (SQLException e) {
            log.warn("The {} cannot reach its database yet: {}", part, e.toString());
        }
        return database;
    }

    /** Which database this is. Once this has returned, the tables exist. */
    public Product product() throws SQLException {
        Product known = product;
        if (known != null) {
            return known;
        }
        preparing.lock();
        try {
            known = product;
            if (known == null) {
                known = autoCommitting(this::prepare);
                product = known;
            }
            return known;
        } finally {
            preparing.unlock();
        }
    }

    public Connection connect() throws SQLException {
        product();
        return dataSource.getConnection();
    }

    /** Runs statements that each commit by themselves, so a process that freezes between them holds no lock. */
    public <T> T run(Work<T> work) throws SQLException {
        product();
        return autoCommitting(work);
    }

    /** As {@link #run}, and sees nothing uncommitted even if the pool allows that. PostgreSQL never does. */
    public <T> T readCommitted(Work<T> work) throws SQLException {
        boolean allowsDirtyReads = product() != Product.POSTGRESQL;
        return autoCommitting(connection -> {
            if (!allowsDirtyReads || connection.getTransactionIsolation() != Connection.TRANSACTION_READ_UNCOMMITTED) {
                return work.run(connection);
            }
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            try {
                return work.run(connection);
            } finally {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
            }
        });
    }

    private <T> T autoCommitting(Work<T> work) throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            int ownTimeout = connection.getNetworkTimeout();
            if (networkTimeoutMillis > 0) {
                connection.setNetworkTimeout(Runnable::run, networkTimeoutMillis);
            }
            boolean ownAutoCommit = connection.getAutoCommit();
            if (!ownAutoCommit) {
                connection.setAutoCommit(true);
            }
            try {
                return work.run(connection);
            } finally {
                restore(connection, ownAutoCommit, ownTimeout);
            }
        }
    }

    private void restore(Connection connection, boolean autoCommit, int networkTimeout) {
        try {
            if (!autoCommit) {
                connection.setAutoCommit(false);
            }
            if (networkTimeoutMillis > 0) {
                connection.setNetworkTimeout(Runnable::run, networkTimeout);
            }
        } catch (SQLException e) {
            log.debug("Could not restore the settings of a connection", e);
        }
    }

    private Product prepare(Connection connection) throws SQLException {
        Product found = Product.of(connection.getMetaData());
        String script = found.ddlResource(part);
        for (int attempt = 1; !hasTables(connection); attempt++) {
            try {
                execute(connection, script);
                break;
            } catch (SQLException e) {
                if (!connection.isValid(10)) {
                    throw e;
                }
                if (attempt == CREATE_ATTEMPTS) {
                    throw new AckordException(
                            "The " + part + " can neither read nor create its tables: " + e.getMessage()
                                    + ". Create them from " + script + " in the ackord-jdbc jar, and grant this"
                                    + " database user SELECT, INSERT, UPDATE and DELETE on them.",
                            e);
                }
            }
        }
        return found;
    }

    /** A script records its format last, so that row vouches for all its tables. */
    private boolean hasTables(Connection connection) {
        try {
            List<Integer> formats = Sql.query(
                    connection, "SELECT version FROM ackord_format WHERE part = ?", row -> row.getInt(1), part);
            if (formats.isEmpty()) {
                return false;
            }
            if (formats.get(0) != FORMAT) {
                throw new AckordException("The " + part + " tables have format " + formats.get(0)
                        + ", but this version of Ackord knows only format " + FORMAT
                        + ". Use the version that wrote them, or a later one.");
            }
            Sql.query(connection, "SELECT 1 FROM ackord_" + part + " WHERE 1 = 0", row -> true);
            return true;
        } catch (SQLException e) {
            log.debug("Could not read the {} tables", part, e);
            return false;
        }
    }

    private static void execute(Connection connection, String resource) throws SQLException {
        try (InputStream script = requireNonNull(Database.class.getResourceAsStream("/" + resource), resource);
                Statement statement = connection.createStatement()) {
            for (String sql : new String(script.readAllBytes(), UTF_8).split(";", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
