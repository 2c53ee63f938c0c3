package dev.ackord.cli.doctor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.cli.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DoctorCommandTest {
    private static volatile boolean trapSprung;

    @TempDir
    Path folder;

    static final class Trap {
        static {
            trapSprung = true;
        }

        private Trap() {}
    }

    @Test
    void loadsNoClassAndContactsNoAddressThatAFileNames() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String address = "localhost:" + server.getLocalPort();
            String trap = DoctorCommandTest.class.getName() + "$Trap";
            Path plain = write("client.properties", """
                    bootstrap.servers=%1$s
                    key.serializer=%2$s
                    interceptor.classes=%2$s
                    config.providers=vault
                    config.providers.vault.class=%2$s
                    """.formatted(address, trap));
            Path spring = write("application.yml", """
                    spring.config.import: configserver:http://%1$s
                    spring.kafka.bootstrap-servers: %1$s
                    spring.kafka.producer.key-serializer: %2$s
                    spring.kafka.producer.value-serializer: com.example.Missing
                    spring.kafka.producer.ssl.trust-store-location: http://%1$s/trust.p12
                    """.formatted(address, trap));

            assertThat(Diagnosis.of(plain, spring).all()).containsExactly("unchecked spring.config.import");
            assertThat(Cli.run("doctor", write("tag.yml", "a: !!" + trap + " []"))
                            .status())
                    .isEqualTo(2);
            assertThat(trapSprung).isFalse();
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void printsNoSecretEvenFromABrokenFile() {
        List<Path> files = List.of(
                write(
                        "a.properties",
                        "acks=1\nsasl.jaas.config=Module required\n  password=\"hunter2\";\nhunter2\nssl.key.pasword=hunter2"),
                write("b.properties", "acks=all \\\nssl.key.password=hunter2"),
                write("c.yml", "spring.kafka.ssl.key-password: *hunter2"),
                write("d.yml", "spring.kafka.ssl.key-password: !hunter2"),
                write("e.yml", "spring.kafka.ssl.key-password: \"hunter2"),
                write("f.yml", "spring.kafka.ssl.keystore-pasword: hunter2"),
                write("g.yml", "spring.kafka.ssl.key-password: !!int hunter2"));

        for (Path file : files) {
            Cli.Result result = Cli.run("doctor", "--verbose", file);
            assertThat(result.status()).as("%s", result).isIn(1, 2);
            assertThat(result.out() + result.err()).doesNotContain("hunter2");
        }
    }

    static Stream<Arguments> badFiles() {
        return Stream.of(
                Arguments.of("huge.properties", "#".repeat(3 << 20), "limit of 2 MiB"),
                Arguments.of("many.properties", lines(11_000, i -> "key" + i + "=1"), "10,000 settings"),
                Arguments.of("deep.yml", "a: " + "[".repeat(100_000), "Nesting Depth"),
                Arguments.of(
                        "bomb.yml",
                        "a0: &a0 [x]\n" + lines(60, i -> "a%d: &a%1$d [*a%d, *a%2$d]".formatted(i + 1, i)),
                        "aliases"),
                Arguments.of(
                        "merges.yml",
                        "a0: &a0 {x: 1}\n" + lines(60, i -> "a%d: &a%1$d {<<: [*a%d, *a%2$d]}".formatted(i + 1, i)),
                        "aliases"),
                Arguments.of("loop.yml", "a: &a [*a]", "aliases"),
                Arguments.of(
                        "doubling.yml",
                        "spring.kafka.producer.acks: ${a0}\n"
                                + lines(60, i -> "a%d: ${a%d}${a%2$d}".formatted(i, i + 1)),
                        "placeholders"),
                Arguments.of("tabs.yml", "spring:\n\tkafka: 1", "tabs.yml:2"),
                Arguments.of("twice.yml", "spring:\n  a: 1\nspring:\n  b: 1", "duplicate key spring"),
                Arguments.of("profile.yml", "spring.config.activate.on-profile: a & b | c", "Malformed profile"),
                Arguments.of("windows.properties", "ssl.truststore.location=C:\\users\\trust.jks", "backslash"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badFiles")
    void aBadFileEndsWithOneMessage(String name, String text, String reason) {
        Cli.Result result = Cli.run("doctor", write(name, text));

        assertThat(result.err()).contains(name, reason).hasLineCount(1);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void needsAFileOrACluster() {
        assertThat(Cli.run("doctor").status()).isEqualTo(2);
    }

    @Test
    void theDocsShowTheRealOutputAndEveryRule() throws IOException {
        String docs = Files.readString(Path.of("../docs/doctor.md"));

        assertThat(docs)
                .contains(Cli.run("doctor", "../docs/samples/producer.properties")
                        .out()
                        .replace("../", ""));
        assertThat(docs)
                .contains(Cli.run("doctor", "../docs/samples/application.yml", "--profile", "prod")
                        .out()
                        .replace("../", ""));
        assertThat(Rule.values()).allSatisfy(rule -> assertThat(docs).contains("`" + rule + "`"));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
    }

    private Path write(String name, String text) {
        return Diagnosis.write(folder, name, text);
    }
}
