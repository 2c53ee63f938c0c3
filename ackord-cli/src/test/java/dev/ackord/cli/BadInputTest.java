package dev.ackord.cli;

import static dev.ackord.cli.SecuredCluster.CLUSTER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ackord.testkit.ReservedPort;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each command meets each kind of trouble, and ends with one message and the right status. */
class BadInputTest {
    static final List<String> NAMING_SOMETHING = List.of(
            "lag --group absent",
            "dlq list --topic absent",
            "dlq show --topic absent",
            "dlq replay --execute --topic absent",
            "grow --execute --to 2 --topic absent");

    static final List<String> ON_A_CLUSTER = Stream.concat(
                    NAMING_SOMETHING.stream(), Stream.of("doctor", "demo --events 1"))
            .toList();

    private static final List<String> READING_A_FILE = List.of(
            "doctor FILE",
            "schema check FILE FILE",
            "demo --key-field key --id-field id --input FILE",
            "lag --group g --bootstrap-server NOBODY --timeout 300ms --command-config FILE");

    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"user\" ";

    @TempDir
    Path folder;

    @Execution(CONCURRENT)
    @ParameterizedTest
    @FieldSource("ON_A_CLUSTER")
    void aBrokerThatIsGoneOrSilent(String command) throws IOException {
        try (ReservedPort nobody = ReservedPort.any();
                ServerSocket silent = silentServer()) {
            for (String address : List.of(nobody.address(), addressOf(silent))) {
                assertEnds(
                        run(command, "--bootstrap-server", address, "--timeout=300ms"),
                        3,
                        "No broker answered at " + address);
            }
        }
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @FieldSource("ON_A_CLUSTER")
    void aWrongPassword(String command) throws IOException {
        assertEnds(asUser(command, Map.of("sasl.jaas.config", LOGIN + "password=\"hunter2\";")), 3, "Could not log in");
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @FieldSource("NAMING_SOMETHING")
    void aMissingTopicOrGroup(String command) throws IOException {
        assertEnds(onCluster(command, CLUSTER.clientSettings()), 2, "There is no (topic|group) 'absent'");
    }

    /** The doctor is not among them: it reports each missing right as a finding. */
    static Stream<String> needingRights() {
        return ON_A_CLUSTER.stream().filter(command -> !command.equals("doctor"));
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @MethodSource("needingRights")
    void deniedAccess(String command) throws IOException {
        assertEnds(asUser(command, Map.of()), 3, "denied access.*(absent|ackord-demo-)");
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sasl.jaas.config        | Module required password hunter2; | 2 | sasl.jaas.config .* is malformed
            security.protocol       | "SASL_SSL"                        | 2 | quotes become part of the value
            security.protocol       | TLS                               | 2 | security.protocol.*SASL_SSL
            sasl.mechanism          | SCRAM-SHA-512                     | 2 | PlainLoginModule needs sasl.mechanism=PLAIN
            sasl.mechanism          | plain                             | 2 | PlainLoginModule needs sasl.mechanism=PLAIN
            ssl.keystore.location   | C:\\users\\ann\\keys.jks          | 2 | Write a backslash as
            """)
    void aWrongClientSetting(String key, String value, int status, String message) throws IOException {
        assertEnds(asUser("doctor", Map.of(key, value)), status, message);
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @CsvSource({"postgresql", "mysql", "mariadb", "h2:tcp"})
    void aDatabaseThatIsGoneOrSilent(String driver) throws IOException {
        try (ReservedPort nobody = ReservedPort.any();
                ServerSocket silent = silentServer()) {
            for (String address : List.of(nobody.address(), addressOf(silent))) {
                String url = "jdbc:" + driver + "://" + address + (driver.equals("h2:tcp") ? "/./db;" : "/db?")
                        + "password=hunter2";
                assertEnds(run("demo --events 1 --timeout 300ms --jdbc-url", url), 3, "database");
            }
        }
    }

    enum BadFile {
        MISSING("There is no file"),
        FOLDER("is a folder"),
        HUGE("larger than the limit"),
        DEEP("nested more than|Nesting Depth|no setting of a Kafka client"),
        NOT_UTF_8("save (it|the file) as UTF-8");

        final String message;

        BadFile(String message) {
            this.message = message;
        }

        Path writeTo(Path file) throws IOException {
            return switch (this) {
                case MISSING -> file;
                case FOLDER -> Files.createDirectory(file);
                case DEEP -> Files.writeString(file, "{\"a\": ".repeat(100_000));
                case NOT_UTF_8 -> Files.writeString(file, "{\"type\": \"string\"}", UTF_16);
                case HUGE -> {
                    try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
                        sparse.setLength(5L << 30);
                    }
                    yield file;
                }
            };
        }
    }

    static Stream<Arguments> badFiles() {
        return READING_A_FILE.stream()
                .flatMap(command -> Stream.of(BadFile.values()).map(file -> Arguments.of(command, file)));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void aBadFile(String command, BadFile kind) throws IOException {
        Path file = kind.writeTo(folder.resolve("bad.yml"));

        assertEnds(runWith(command, file), 2, "(?i)(?=.*bad\\.yml).*(" + kind.message + ")");
    }

    /** Two different letters would both be read as U+FFFD. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema check FILE FILE                                 | {"enum": ["café"]}
            demo --key-field key --id-field id --input FILE        | {"id": "café", "key": 1}
            doctor --bootstrap-server NOBODY --command-config FILE | ssl.key.password=café
            """)
    void dataInLatin1(String command, String text) throws IOException {
        assertEnds(runWith(command, Files.writeString(folder.resolve("file"), text, ISO_8859_1)), 2, "is not UTF-8");
    }

    /** Only the demo tells of its progress first. */
    private static void assertEnds(Cli.Result result, int status, String message) {

        assertThat(result.status()).as(result.toString()).isEqualTo(status);
        assertThat(result.out()).isEmpty();
        assertThat(result.err().replaceFirst("^(Starting an H2 server|Connecting to the database)\\R", ""))
                .startsWith("ackord: ")
                .containsOnlyOnce("ackord: ")
                .containsPattern(message)
                .doesNotContain("hunter2", "Exception");
        assertThat(result.err().lines()).hasSizeLessThanOrEqualTo(3);
    }

    private Cli.Result asUser(String command, Map<String, String> changes) throws IOException {
        Map<String, Object> settings = CLUSTER.userSettings();
        settings.putAll(changes);
        return onCluster(command, settings);
    }

    private Cli.Result onCluster(String command, Map<String, Object> settings) throws IOException {
        Path file = SecuredCluster.save(settings, folder);
        return run(
                command, "--bootstrap-server", CLUSTER.bootstrapServers(), "--command-config", file, "--timeout=60s");
    }

    private static Cli.Result runWith(String command, Path file) {
        try (ReservedPort nobody = ReservedPort.any()) {
            Map<String, Object> blanks = Map.of("FILE", file, "NOBODY", nobody.address());
            return Cli.run(Stream.of(command.split(" "))
                    .map(word -> blanks.getOrDefault(word, word))
                    .toList());
        }
    }

    private static Cli.Result run(String command, Object... more) {
        return Cli.run(List.of(command.split(" ")), List.of(more));
    }

    /** The system accepts connections for it, and nobody ever answers. */
    private static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    }

    private static String addressOf(ServerSocket server) {
        return ReservedPort.HOST + ":" + server.getLocalPort();
    }
}
