package dev.ackord.cli.demo;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Durations;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The database that listeners write to, and one connection to it that lasts for the whole run. */
record DemoDatabase(String url, Connection connection) implements AutoCloseable {
    /** Connects to the user's database, or else starts an H2 server, which must outlive the killed listeners. */
    static DemoDatabase open(@Nullable String givenUrl, Duration timeout, Cleanup cleanup)
            throws SQLException, InterruptedException {
        String url = givenUrl == null
                ? cleanup.add(DatabaseServer.start(DatabaseKind.H2)).jdbcUrl()
                : shareable(givenUrl);
        try {
            DriverManager.getDriver(url);
        } catch (SQLException noDriver) {
            throw CliException.badInput(
                    "No driver takes this --jdbc-url. It should look like"
                            + " jdbc:postgresql://HOST/DATABASE?user=NAME, or begin with jdbc:mysql:, jdbc:mariadb: or jdbc:h2:.");
        }
        return cleanup.add(
                new DemoDatabase(url, givenUrl == null ? DriverManager.getConnection(url) : connect(url, timeout)));
    }

    /** Drivers differ in whether a login time-out covers a server that accepts the connection and then says nothing. */
    private static Connection connect(String url, Duration timeout) throws SQLException, InterruptedException {
        FutureTask<Connection> login = new FutureTask<>(() -> DriverManager.getConnection(url));
        Thread thread = new Thread(login, "ackord-demo-login");
        thread.setDaemon(true);
        thread.start();
        try {
            return login.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
        } catch (TimeoutException e) {
            throw CliException.unreachable(
                    "The database did not answer within " + Durations.format(timeout)
                            + ". Check the address in --jdbc-url.",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException serverWentFirst) {
            // Ctrl-C reaches our own server too.
        }
    }

    /** Only one process can open an H2 file, so this one opens it first and serves the listeners on loopback. */
    private static String shareable(String url) {
        String lower = url.toLowerCase(Locale.ROOT);
        if (!lower.startsWith("jdbc:h2:") || lower.startsWith("jdbc:h2:tcp:") || lower.startsWith("jdbc:h2:ssl:")) {
            return url;
        }
        if (lower.startsWith("jdbc:h2:mem:")) {
            throw CliException.badInput("The listeners run in other processes, and cannot reach a database in this"
                    + " one's memory. Name an H2 file or server, or leave out --jdbc-url.");
        }
        System.getProperties().putIfAbsent("h2.bindAddress", "127.0.0.1");
        return lower.contains(";auto_server=") ? url : url + ";AUTO_SERVER=TRUE";
    }
}
