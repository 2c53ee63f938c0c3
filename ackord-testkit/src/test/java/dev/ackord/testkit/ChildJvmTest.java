package dev.ackord.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildJvmTest {
    @Test
    void aFrozenChildAnswersOnceItIsThawed() {
        try (var child = ChildJvm.start(Echo.class)) {
            child.send("주문");
            child.awaitLine("주문");
            child.freeze();
            child.send("late");
            await().during(Duration.ofMillis(300)).until(() -> !child.lines().contains("late"));
            child.thaw();
            child.awaitLine("late");
        }
    }

    @Test
    void aChildThatEndsEarlyIsReportedWithItsLastWords() {
        try (var child = ChildJvm.start(ChildJvmTest.class)) {
            assertThatThrownBy(() -> child.awaitLine("ready"))
                    .hasMessageContaining("status 1")
                    .hasMessageContaining("main");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFrozenChildAndAFolderGoAwayWithTheirParent(boolean sigkill) {
        try (var parent = ChildJvm.start(Parent.class)) {
            String[] report = parent.awaitLine("holding ").split(" ", 3);
            var port = Integer.parseInt(report[1]);
            Path folder = Path.of(report[2]);
            assertThat(folder).isNotEmptyDirectory();
            assertThatThrownBy(() -> ReservedPort.exactly(port)).hasMessageContaining("in use");

            if (sigkill) {
                parent.kill();
            } else {
                parent.terminate();
            }

            Wait.until("the folder to go", () -> Files.notExists(folder));
            await().atMost(Wait.LIMIT)
                    .ignoreExceptions()
                    .untilAsserted(() -> ReservedPort.exactly(port).close());
        }
    }

    static final class Echo {
        public static void main(String[] arguments) throws IOException {
            try (var port = ReservedPort.any()) {
                System.out.println("port " + port.number());
                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .forEach(System.out::println);
            }
        }
    }

    static final class Parent {
        public static void main(String[] arguments) throws IOException {
            Path folder = TempFolder.create("with a space").path();
            Files.writeString(folder.resolve("file"), "data");
            var child = ChildJvm.start(Echo.class);
            String port = child.awaitLine("port ").substring("port ".length());
            child.freeze();
            System.out.println("holding " + port + " " + folder);
            System.in.read();
        }
    }
}
