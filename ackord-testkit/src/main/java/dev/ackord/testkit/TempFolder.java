package dev.ackord.testkit;

import dev.ackord.testkit.internal.Reaper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** A private temporary folder that goes away on {@link #close()}, or else when this JVM ends or is killed. */
public final class TempFolder implements AutoCloseable {
    private final Path path;

    private TempFolder(Path path) {
        this.path = path;
    }

    public static TempFolder create(String purpose) {
        return createIn(Path.of(System.getProperty("java.io.tmpdir")), purpose);
    }

    static TempFolder createIn(Path parent, String purpose) {
        try {
            Path path = Files.createTempDirectory(parent, "ackord-" + purpose + "-");
            Reaper.removeAtExit(path);
            return new TempFolder(path);
        } catch (IOException e) {
            throw new TestkitException("Cannot create a folder in " + parent, e);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        delete(path);
    }

    static void delete(Path tree) {
        try {
            Utils.delete(tree.toFile());
        } catch (IOException e) {
            if (!Reaper.isExiting()) {
                throw new TestkitException("Cannot remove " + tree, e);
            }
        }
    }
}
