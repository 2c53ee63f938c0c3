package dev.ackord.testkit.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

record PostgresInstallation(Path initdb) implements Installation {
    private static final String NOBODY = "65534";

    static Optional<Installation> find() {
        Stream<Path> newestFirst = IntStream.iterate(40, version -> version >= 12, version -> version - 1)
                .mapToObj(version -> Path.of("/usr/lib/postgresql/" + version + "/bin"));
        return Installation.locate("initdb", newestFirst).findFirst().map(PostgresInstallation::new);
    }

    @Override
    public Optional<List<String>> prepare(Site site) throws IOException {
        Path password = Files.writeString(site.directory().resolve("password"), site.password());
        if (IS_ROOT) {
            var nobody =
                    password.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(NOBODY);
            Files.setOwner(password, nobody);
            Files.setOwner(site.directory(), nobody);
        }
        return Optional.of(unprivileged(
                initdb.toString(),
                "--pgdata=" + site.data(),
                "--username=" + USER,
                "--pwfile=" + password,
                "--auth=md5",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync"));
    }

    @Override
    public List<String> serverCommand(Site site) {
        return unprivileged(
                initdb.resolveSibling("postgres").toString(),
                "-D",
                site.data().toString(),
                "--port=" + site.port(),
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=",
                "--max_connections=300",
                // In the data directory, so that a killed server leaves nothing in /dev/shm.
                "--dynamic_shared_memory_type=mmap",
                "--fsync=" + site.fsync());
    }

    /** PostgreSQL refuses to run as root. Unlike su, setpriv keeps the process id, so signals reach the server. */
    private static List<String> unprivileged(String... command) {
        List<String> all = new ArrayList<>();
        if (IS_ROOT) {
            all.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        all.addAll(List.of(command));
        return all;
    }

    /** An immediate shutdown, which the next start treats as a crash. SIGKILL would orphan the backends. */
    @Override
    public String stopSignal() {
        return "QUIT";
    }

    @Override
    public String systemDatabase() {
        return "postgres";
    }

    @Override
    public String url(Site site, String database, String user, String password) {
        return "jdbc:postgresql://127.0.0.1:" + site.port() + "/" + database + "?user=" + user + "&password="
                + password;
    }
}
