package dev.ackord.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A data source with the tables of one part of Ackord, which are checked or created on first use. */
public final class Database {
    private static final Logger log = LoggerFactory.getLogger(Database.class);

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
                known = autoCommitting(connection -> new Tables(part, connection).prepare());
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
}
