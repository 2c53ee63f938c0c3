package dev.ackord.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.Wait;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SIGTERM stands for Ctrl-C: the JVM treats them alike, and a build that runs in the background ignores SIGINT. */
class OrphansTest {
    @ParameterizedTest
    @CsvSource({
        "demo --events 1, KILL", "demo --events 1, TERM",
        "lab run acks-1, KILL", "lab run acks-1, TERM",
        "cluster --brokers 2, KILL", "cluster --brokers 2, TERM"
    })
    void noProcessAndNoFileOutlivesACommand(String command, String signal, @TempDir Path folder) {
        try (ChildJvm cli = ChildJvm.of(Main.class)
                .jvmOptions("-Djava.io.tmpdir=" + folder)
                .arguments(command.split(" "))
                .start()) {
            ProcessHandle process = ProcessHandle.of(cli.pid()).orElseThrow();
            Wait.until(
                    "two servers",
                    () -> process.descendants().filter(OrphansTest::isJava).count() >= 2);
            List<ProcessHandle> children = process.descendants().toList();
            assertThat(folder).isNotEmptyDirectory();

            if (signal.equals("KILL")) {
                cli.kill();
            } else {
                assertThat(cli.terminate()).isEqualTo(143);
                assertThat(cli.errorLines())
                        .noneMatch(line -> line.startsWith("ackord: ") || line.contains("Exception"));
            }

            // A dead process that nobody has waited for yet has no command.
            Wait.until(
                    "the children to go",
                    () -> children.stream()
                            .allMatch(child -> child.info().command().isEmpty()));
            assertThat(folder).isEmptyDirectory();
        }
    }

    /** A publisher that is closed after its brokers waits for two minutes, which is longer than terminate() does. */
    @Test
    void aDemoThatIsPublishingDoesNotWaitForItsDeadBrokers() {
        try (ChildJvm cli = ChildJvm.start(Main.class, "demo")) {
            Wait.until(
                    "the demo to publish",
                    () -> cli.errorLines().stream().anyMatch(line -> line.startsWith("SIGKILL broker")));

            assertThat(cli.terminate()).isEqualTo(143);
        }
    }

    private static boolean isJava(ProcessHandle process) {
        return process.info().command().orElse("").endsWith("/java");
    }
}
