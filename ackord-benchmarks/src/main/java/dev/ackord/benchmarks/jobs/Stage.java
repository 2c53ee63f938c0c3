package dev.ackord.benchmarks.jobs;

import com.zaxxer.hikari.HikariDataSource;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** The servers and the sizes of a workload. The command hands a copy to each run's JVM, which connects on first use. */
public final class Stage implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;
    private static final int CONNECTIONS = 8;

    private final String bootstrapServers;
    private final @Nullable String jdbcUrl;
    private final Backlog backlog;
    private final int records;
    private final Duration warmUp;
    private final Duration measure;
    private transient @Nullable Admin admin;
    private transient @Nullable HikariDataSource pool;

    public Stage(
            String bootstrapServers,
            @Nullable String jdbcUrl,
            Backlog backlog,
            int records,
            Duration warmUp,
            Duration measure) {
        this.bootstrapServers = bootstrapServers;
        this.jdbcUrl = jdbcUrl;
        this.backlog = backlog;
        this.records = records;
        this.warmUp = warmUp;
        this.measure = measure;
    }

    String bootstrapServers() {
        return bootstrapServers;
    }

    Backlog backlog() {
        return backlog;
    }

    Shape shape() {
        return backlog.shape();
    }

    /** The most records that one pass takes. */
    int records() {
        return records;
    }

    Duration warmUp() {
        return warmUp;
    }

    Duration measure() {
        return measure;
    }

    /** How long a measured pass may take before it counts as stuck. */
    Duration patience() {
        return measure.multipliedBy(10).plusSeconds(20);
    }

    Pass pass(String topic, Consumer<byte[]> handler) {
        return new Pass(this, topic, "pass-" + UUID.randomUUID(), handler);
    }

    synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers));
        }
        return admin;
    }

    /** Runs each statement in a transaction of its own. */
    public void execute(String... statements) throws SQLException {
        try (Connection connection = dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public synchronized DataSource dataSource() {
        if (pool == null) {
            pool = new HikariDataSource();
            pool.setJdbcUrl(Objects.requireNonNull(jdbcUrl, "This workload names no database"));
            pool.setMaximumPoolSize(CONNECTIONS);
            pool.setAutoCommit(false);
        }
        return pool;
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close();
        }
        if (pool != null) {
            pool.close();
        }
    }
}
