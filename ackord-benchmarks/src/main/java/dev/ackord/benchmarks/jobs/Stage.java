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

    private final Site site;
    private final Backlog backlog;
    private final int records;
    private final Duration warmUp;
    private final Duration measure;
    private double exactShare;
    private transient @Nullable Admin admin;
    private transient @Nullable HikariDataSource pool;

    public Stage(Site site, Backlog backlog, int records, Duration warmUp, Duration measure) {
        this.site = site;
        this.backlog = backlog;
        this.records = records;
        this.warmUp = warmUp;
        this.measure = measure;
    }

    public Site site() {
        return site;
    }

    public Backlog backlog() {
        return backlog;
    }

    Shape shape() {
        return backlog.shape();
    }

    /** The most records that one pass takes. */
    int records() {
        return records;
    }

    /** Makes the measured pass take this share of the records, however long that is. */
    public void timeExactly(double share) {
        exactShare = share;
    }

    /** How many records the measured pass takes, for a contender of that rate. */
    int recordsToTime(double rate) {
        return (int) (exactShare > 0 ? records * exactShare : Math.min(records, rate * measure.toMillis() / 1000));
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

    /** After this a run's JVM is killed. */
    public Duration longestRun() {
        return warmUp.plus(patience()).multipliedBy(2);
    }

    Pass pass(String topic, Consumer<byte[]> handler) {
        return new Pass(this, topic, "pass-" + UUID.randomUUID(), handler);
    }

    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(Map.of("bootstrap.servers", site.bootstrapServers(), "retry.backoff.ms", 10));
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
            pool.setJdbcUrl(Objects.requireNonNull(site.jdbcUrl(), "This workload names no database"));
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
