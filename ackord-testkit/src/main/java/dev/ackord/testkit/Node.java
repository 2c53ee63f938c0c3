package dev.ackord.testkit;

import dev.ackord.testkit.internal.NodeLogging;
import dev.ackord.testkit.internal.NodeMain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Kafka process, broker or controller, and its disk. */
final class Node {
    private final String name;
    private final Path disk;
    private final ChildJvm.Builder launcher;
    private volatile @Nullable ChildJvm process;

    Node(String name, Path folder, String clusterId, Map<String, String> settings, ChildJvm.Builder launcher) {
        this.name = name;
        this.disk = folder.resolve("data");
        Path settingsFile = folder.resolve("server.properties");
        this.launcher = launcher.name(name)
                .jvmOptions("-Dslf4j.provider=" + NodeLogging.class.getName(), "-Dslf4j.internal.verbosity=ERROR")
                // Kafka asks Log4j for nothing but its levels, and Log4j would complain that it has no backend.
                .jvmOptions("-Dlog4j2.statusLoggerLevel=OFF")
                // Compression libraries unpack themselves there, and a killed process does not tidy up.
                .jvmOptions("-Djava.io.tmpdir=" + folder)
                .arguments(settingsFile.toString(), clusterId);
        var properties = new Properties();
        properties.putAll(settings);
        properties.setProperty("log.dirs", disk.toString());
        try {
            Files.createDirectories(folder);
            try (var writer = Files.newBufferedWriter(settingsFile)) {
                properties.store(writer, null);
            }
        } catch (IOException e) {
            throw new TestkitException("Cannot write " + settingsFile, e);
        }
    }

    synchronized void launch() {
        if (isAlive()) {
            throw new IllegalStateException(name + " is already running");
        }
        process = launcher.start();
    }

    /** Throws, with the node's last words, if it could not start. */
    boolean isReady() {
        if (!isAlive()) {
            awaitReady();
        }
        return hasSaidReady();
    }

    private boolean hasSaidReady() {
        return started().lines().contains(NodeMain.READY);
    }

    void awaitReady() {
        started().awaitLine(NodeMain.READY);
    }

    synchronized void kill() {
        if (process != null) {
            process.kill();
        }
    }

    /** Keeps the disk's identity: what the controller makes of a freshly formatted disk varies from run to run. */
    synchronized void wipeDisk() {
        if (isAlive()) {
            throw new IllegalStateException(name + " is running. Kill it before wiping its disk.");
        }
        try (Stream<Path> entries = Files.list(disk)) {
            entries.filter(entry -> !entry.endsWith("meta.properties")).forEach(TempFolder::delete);
        } catch (IOException e) {
            throw new TestkitException("Cannot wipe " + disk, e);
        }
    }

    ChildJvm running() {
        if (!isAlive()) {
            throw new IllegalStateException(name + " is not running");
        }
        return started();
    }

    boolean isAlive() {
        ChildJvm current = process;
        return current != null && current.isAlive();
    }

    boolean isResponsive() {
        return isAlive() && !started().isFrozen() && hasSaidReady();
    }

    List<String> log() {
        return started().errorLines();
    }

    private ChildJvm started() {
        ChildJvm current = process;
        if (current == null) {
            throw new IllegalStateException(name + " was never started");
        }
        return current;
    }
}
