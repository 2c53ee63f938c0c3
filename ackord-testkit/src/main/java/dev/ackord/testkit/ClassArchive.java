package dev.ackord.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import dev.ackord.testkit.internal.Processes;
import dev.ackord.testkit.internal.Reaper;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * A class-data archive of Kafka's server jars, which takes a third off a node's start.
 *
 * <p>The first broker that starts without one lists the classes that it loads, and the archive is then made in the
 * background and moved into the user's cache in one step. Nodes run the same without it.
 */
final class ClassArchive {
    private static final Pattern SERVER_JAR =
            Pattern.compile("(kafka[-_]|scala-|metrics-core-|argparse4j-|pcollections-|caffeine-).*\\.jar");
    private static final int ARCHIVES_KEPT = 3;
    private static final AtomicBoolean ATTEMPTED = new AtomicBoolean();

    private static final List<String> CLASS_PATH = BrokerClassPath.entries();
    private static final List<String> SERVER_JARS = CLASS_PATH.stream()
            .filter(entry -> SERVER_JAR.matcher(new File(entry).getName()).matches())
            .sorted()
            .toList();
    private static final Path ARCHIVE = cacheFolder().resolve(fingerprint() + ".jsa");

    private ClassArchive() {}

    /** An archive fits only a class path that begins with the jars it was made from. */
    static ChildJvm.Builder applyTo(ChildJvm.Builder launcher) {
        return launcher.jvmOptions(Files.exists(ARCHIVE) ? "-XX:SharedArchiveFile=" + ARCHIVE : "-Xshare:auto")
                .classPath(Stream.concat(SERVER_JARS.stream(), CLASS_PATH.stream())
                        .distinct()
                        .collect(joining(File.pathSeparator)));
    }

    /** If the archive is missing, makes this node list its classes. Returns what to run once the node is ready. */
    static Runnable recordIfMissing(ChildJvm.Builder launcher, Path classList) {
        if (SERVER_JARS.isEmpty() || Files.exists(ARCHIVE) || ATTEMPTED.get()) {
            return () -> {};
        }
        launcher.jvmOptions("-XX:DumpLoadedClassList=" + classList);
        return () -> Daemon.start("ackord-class-archive", () -> create(classList));
    }

    private static void create(Path classList) {
        if (ATTEMPTED.getAndSet(true)) {
            return;
        }
        try {
            Path folder = Files.createDirectories(cacheFolder());
            try (var lockFile = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
                    FileLock lock = lockFile.tryLock()) {
                if (lock != null && Files.notExists(ARCHIVE)) {
                    dump(classList);
                    removeOldArchives(folder);
                }
            }
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(ClassArchive.class).debug("Brokers will start without a class archive", e);
        }
    }

    private static void dump(Path growingClassList) throws IOException {
        try (var work = TempFolder.createIn(cacheFolder(), "archive")) {
            List<String> classes = Files.readAllLines(growingClassList);
            Path wholeLines = Files.write(work.path().resolve("classes"), classes.subList(0, classes.size() - 1));
            Path draft = work.path().resolve("draft.jsa");
            Process dump = Reaper.start(new ProcessBuilder(
                            Processes.jdkTool("java"),
                            "-Xshare:dump",
                            "-XX:+UseSerialGC",
                            "-XX:-UsePerfData",
                            "-XX:SharedClassListFile=" + wholeLines,
                            "-XX:SharedArchiveFile=" + draft,
                            "-cp",
                            String.join(File.pathSeparator, SERVER_JARS))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD));
            if (Wait.forResult("the class archive", dump.onExit()).exitValue() == 0) {
                Files.move(draft, ARCHIVE, ATOMIC_MOVE);
            }
        }
    }

    private static void removeOldArchives(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(file -> file.toString().endsWith(".jsa"))
                    .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                    .skip(ARCHIVES_KEPT)
                    .forEach(TempFolder::delete);
        }
    }

    private static Path cacheFolder() {
        String configured = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
        Path caches = configured.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(configured);
        return caches.resolve("ackord");
    }

    /** The JVM checks the same facts, and ignores an archive that does not match them. */
    private static UUID fingerprint() {
        String jars = SERVER_JARS.stream()
                .map(File::new)
                .map(jar -> jar.getAbsolutePath() + " " + jar.length() + " " + jar.lastModified())
                .collect(joining("\n"));
        return UUID.nameUUIDFromBytes((System.getProperty("java.home") + Runtime.version() + jars).getBytes(UTF_8));
    }
}
