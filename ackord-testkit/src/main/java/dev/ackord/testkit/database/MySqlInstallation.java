package dev.ackord.testkit.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** MySQL or MariaDB, which differ in how they create a data directory and in a few options. */
record MySqlInstallation(Path server, List<String> installer, List<String> ownOptions, String scheme, String urlOptions)
        implements Installation {

    static Optional<Installation> findMySql() {
        Stream<Path> homes = Stream.concat(
                Stream.ofNullable(System.getenv("ACKORD_MYSQL_HOME")).map(Path::of),
                Stream.of(Path.of(System.getProperty("user.home"), ".cache", "ackord", "mysql")));
        return Installation.locate("mysqld", homes.map(home -> home.resolve("bin")))
                // MariaDB installs a mysqld too.
                .filter(server -> !Files.exists(server.resolveSibling("mariadbd")))
                .findFirst()
                .map(server -> new MySqlInstallation(
                        server,
                        List.of(server.toString(), "--no-defaults", "--initialize", "--innodb-flush-method=nosync"),
                        List.of("--mysqlx=OFF", "--skip-log-bin"),
                        "mysql",
                        "&sslMode=DISABLED&allowPublicKeyRetrieval=true"));
    }

    static Optional<Installation> findMariaDb() {
        return Installation.locate("mariadbd", Stream.of(Path.of("/usr/sbin")))
                .findFirst()
                .flatMap(server -> Installation.locate("mariadb-install-db", Stream.of(Path.of("/usr/bin")))
                        .findFirst()
                        .map(installer -> new MySqlInstallation(
                                server,
                                List.of(installer.toString(), "--no-defaults", "--skip-test-db"),
                                List.of(),
                                "mariadb",
                                "&sslMode=disable")));
    }

    @Override
    public Optional<List<String>> prepare(Site site) throws IOException {
        Files.write(
                initFile(site),
                List.of(
                        "CREATE USER IF NOT EXISTS " + USER + " IDENTIFIED BY '" + site.password() + "';",
                        "GRANT ALL ON *.* TO " + USER + " WITH GRANT OPTION;"));
        return Optional.of(at(site, installer));
    }

    @Override
    public List<String> serverCommand(Site site) {
        List<String> command = at(
                site,
                List.of(
                        server.toString(),
                        "--no-defaults",
                        "--port=" + site.port(),
                        "--bind-address=127.0.0.1",
                        // Relative to the data directory, since a socket's path may have only about 100 bytes.
                        "--socket=socket",
                        "--init-file=" + initFile(site),
                        "--skip-name-resolve",
                        "--performance-schema=OFF",
                        "--max-connections=300",
                        "--innodb-flush-log-at-trx-commit=" + (site.fsync() ? 1 : 2)));
        command.addAll(ownOptions);
        return command;
    }

    private static List<String> at(Site site, List<String> command) {
        List<String> all = new ArrayList<>(command);
        all.add("--datadir=" + site.data());
        // A starting server deletes every temporary table in this directory, those of other servers too.
        all.add("--tmpdir=" + site.directory());
        if (IS_ROOT) {
            all.add("--user=root");
        }
        return all;
    }

    private static Path initFile(Site site) {
        return site.directory().resolve("init.sql");
    }

    @Override
    public String stopSignal() {
        return "KILL";
    }

    @Override
    public String systemDatabase() {
        return "mysql";
    }

    @Override
    public String url(Site site, String database, String user, String password) {
        return "jdbc:" + scheme + "://127.0.0.1:" + site.port() + "/" + database + "?user=" + user + "&password="
                + password + urlOptions;
    }
}
