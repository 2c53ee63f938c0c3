package dev.ackord.testkit;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The brokers' class path: this JVM's own, unless the tests must run on another Kafka version than the brokers. Then a
 * system property names a file that lists the brokers' own jars, as {@code dependency:build-classpath} writes it.
 */
final class BrokerClassPath {
    private static final String PROPERTY = "ackord.testkit.brokerClassPathFile";

    private BrokerClassPath() {}

    static List<String> entries() {
        String file = System.getProperty(PROPERTY);
        String path = file == null ? System.getProperty("java.class.path") : listedIn(Path.of(file));
        return List.of(path.split(File.pathSeparator, -1));
    }

    private static String listedIn(Path file) {
        try {
            Path testKit = Path.of(BrokerClassPath.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return testKit + File.pathSeparator + Files.readString(file).strip();
        } catch (IOException | URISyntaxException e) {
            throw new TestkitException(
                    "Cannot read " + file + ", which " + PROPERTY + " names. Write it with dependency:build-classpath.",
                    e);
        }
    }
}
