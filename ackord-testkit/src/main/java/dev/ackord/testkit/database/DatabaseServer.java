package dev.ackord.testkit.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.testkit.ReservedPort;
import dev.ackord.testkit.TempFolder;
import dev.ackord.testkit.TestkitException;
import dev.ackord.testkit.Wait;
import dev.ackord.testkit.database.Installation.Site;
import dev.ackord.testkit.internal.Processes;
import dev.ackord.testkit.internal.Reaper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A real database server on a free loopback port, with its data in a temporary directory. Both go away on {@link
 * #close()}, and when this JVM ends or is killed. The database's JDBC driver must be on the class path.
 */
public final class DatabaseServer implements AutoCloseable {
    private static final String FIRST_DATABASE = "ackord";

    private final Installation installation;
    private final Site site;
    private final TempFolder folder = TempFolder.create("database");
    private final ReservedPort port = ReservedPort.any();
    private @Nullable Process process;
    private int databases;

    private DatabaseServer(Installation installation, boolean fsync) {
        this.installation = installation;
        String password = UUID.randomUUID().toString().replace("-", "");
        site = new Site(folder.path(), port.number(), password, fsync);
    }

    /** Starts a server that does not wait for the disk. Its commits survive {@link #kill()}, but not a power cut. */
    public static DatabaseServer start(DatabaseKind kind) {
        return launch(kind, false);
    }

    /** Starts a server that waits for the disk at each commit, as in production. H2 never does. */
    public static DatabaseServer startWithFsync(DatabaseKind kind) {
        return launch(kind, true);
    }

    private static DatabaseServer launch(DatabaseKind kind, boolean fsync) {
        Installation installation = kind.find().orElseThrow(() -> new TestkitException(kind.missingMessage()));
        DatabaseServer server = new DatabaseServer(installation, fsync);
        try {
            server.initialise();
            return server;
        } catch (IOException | SQLException | RuntimeException e) {
            server.close();
            throw new TestkitException(kind + " did not start: " + e.getMessage(), e);
        }
    }

    private void initialise() throws IOException, SQLException {
        // Fails at once if the driver is missing.
        DriverManager.getDriver(jdbcUrl());
        Optional<List<String>> installer = installation.prepare(site);
        if (installer.isPresent() && spawn(installer.get()).onExit().join().exitValue() != 0) {
            throw failure(installer.get().get(0) + " failed");
        }
        restart();
        installation.createDatabase(site, FIRST_DATABASE, "");
    }

    /** The URL of a database that starts empty, with the name and password of a user who may do everything. */
    public String jdbcUrl() {
        return installation.url(site, FIRST_DATABASE, Installation.USER, site.password());
    }

    /** Creates another empty database and returns its URL. */
    public String createDatabase() {
        return createDatabase("");
    }

    /** The same, with the options that follow the name in {@code CREATE DATABASE} or, on H2, in the first URL. */
    public synchronized String createDatabase(String options) {
        databases++;
        String name = FIRST_DATABASE + databases;
        try {
            installation.createDatabase(site, name, options);
        } catch (SQLException e) {
            throw new TestkitException("Could not create a database: " + e.getMessage(), e);
        }
        return installation.url(site, name, Installation.USER, site.password());
    }

    /** Crashes the server, if it runs. H2 is stopped cleanly, because it would lose committed transactions. */
    public synchronized void kill() {
        if (process != null) {
            Processes.signal(process, installation.stopSignal());
            process.onExit().join();
        }
    }

    /** Kills the server if it runs, starts it on the same port and data, and waits until it takes connections. */
    public synchronized void restart() {
        kill();
        Process server = spawn(installation.serverCommand(site));
        Wait.until("the database to take connections", () -> takesConnections(server));
    }

    private Process spawn(List<String> command) {
        process = Reaper.start(new ProcessBuilder(command)
                .directory(site.directory().toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log().toFile())));
        return process;
    }

    private boolean takesConnections(Process server) {
        try {
            DriverManager.getConnection(installation.systemUrl(site)).close();
            return true;
        } catch (SQLException notYet) {
            if (!server.isAlive()) {
                throw failure("The server ended");
            }
            return false;
        }
    }

    private TestkitException failure(String what) {
        try {
            String output = new String(Files.readAllBytes(log()), UTF_8);
            return new TestkitException(
                    what + ". Its output ends:\n" + output.substring(Math.max(0, output.length() - 4000)));
        } catch (IOException e) {
            return new TestkitException(what, e);
        }
    }

    private Path log() {
        return site.directory().resolve("server.log");
    }

    @Override
    public synchronized void close() {
        kill();
        port.close();
        folder.close();
    }
}
