package dev.ackord.testkit.database;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs of one database product, and how to call them. */
interface Installation {
    String USER = "ackord";
    boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    /** Where one server lives. {@link #USER} may do everything on it. */
    record Site(Path directory, int port, String password, boolean fsync) {
        Path data() {
            return directory.resolve("data");
        }
    }

    /** Writes what the server needs into the site, and returns the command that completes it, if there is one. */
    Optional<List<String>> prepare(Site site) throws IOException, SQLException;

    List<String> serverCommand(Site site);

    /** The signal that ends the server as abruptly as it can bear, and leaves no child process. */
    String stopSignal();

    /** A database that exists from the start. */
    String systemDatabase();

    String url(Site site, String database, String user, String password);

    default String systemUrl(Site site) {
        return url(site, systemDatabase(), USER, site.password());
    }

    default void createDatabase(Site site, String name, String options) throws SQLException {
        try (Connection connection = DriverManager.getConnection(systemUrl(site));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " " + options);
        }
    }

    /** The program's copies in the given directories and then on the PATH. */
    static Stream<Path> locate(String program, Stream<Path> firstChoices) {
        Stream<Path> path = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of);
        return Stream.concat(firstChoices, path)
                .map(directory -> directory.resolve(program))
                .filter(Files::isExecutable);
    }
}
