package dev.ackord.testkit.database;

import dev.ackord.testkit.internal.Processes;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** H2's TCP server in a child JVM, run from the jar on this JVM's class path. */
record H2Installation(Path jar) implements Installation {
    private static final String SERVER = "org.h2.tools.Server";

    static Optional<Installation> find() {
        try {
            var location =
                    Class.forName(SERVER).getProtectionDomain().getCodeSource().getLocation();
            return Optional.of(new H2Installation(Path.of(location.toURI())));
        } catch (ClassNotFoundException | URISyntaxException e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<List<String>> prepare(Site site) throws SQLException {
        createDatabase(site, systemDatabase(), "");
        return Optional.empty();
    }

    /** Made on disk, since a server that lets clients create databases lets any local user run code. */
    @Override
    public void createDatabase(Site site, String name, String options) throws SQLException {
        DriverManager.getConnection("jdbc:h2:file:" + site.data().resolve(name) + options, USER, site.password())
                .close();
    }

    @Override
    public List<String> serverCommand(Site site) {
        return List.of(
                Processes.jdkTool("java"),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dh2.bindAddress=127.0.0.1",
                "-cp",
                jar.toString(),
                SERVER,
                "-tcp",
                "-tcpPort",
                String.valueOf(site.port()),
                "-baseDir",
                site.data().toString());
    }

    /** H2 does not flush at commit, so a kill would lose transactions. */
    @Override
    public String stopSignal() {
        return "TERM";
    }

    @Override
    public String systemDatabase() {
        return "system";
    }

    @Override
    public String url(Site site, String database, String user, String password) {
        return "jdbc:h2:tcp://127.0.0.1:" + site.port() + "/" + database + ";USER=" + user + ";PASSWORD=" + password;
    }
}
