package dev.ackord.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Cli;
import dev.ackord.cli.Main;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.ReservedPort;
import dev.ackord.testkit.Wait;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterCommandTest {
    @Test
    void printsItsAddressFirstOutlivesItsInputAndTakesItsBrokersAlong() throws Exception {
        try (var cli = ChildJvm.start(WithoutInput.class, "cluster", "--brokers", "1")) {
            String address = cli.awaitLine("");
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
                assertThat(admin.describeCluster().nodes().get()).hasSize(1);
            }
            assertThat(cli.isAlive()).isTrue();

            cli.terminate();

            int port = Integer.parseInt(address.substring(address.indexOf(':') + 1));
            Wait.until("the broker to go", () -> isFree(port));
        }
    }

    @Test
    @Tag("slow")
    void theWalkThroughLosesEveryRecordWithTheLoneLeadersDisk() {
        try (var cli = ChildJvm.start(Main.class, "cluster")) {
            List.of(
                            "\uFEFFcreate orders min.insync.replicas=1\r",
                            "send orders 100",
                            "chek orders",
                            "send ordres 1",
                            "wipe leader orders",
                            "cut leader orders",
                            "send orders 100 acks=all",
                            "check orders",
                            "kill leader orders",
                            "heal",
                            "wipe leader orders",
                            "start leader orders",
                            "check orders",
                            "quit")
                    .forEach(cli::send);

            assertThat(cli.awaitExit()).isZero();
            assertThat(String.join("\n", cli.lines()))
                    .containsSubsequence("ISR [1, 2, 3]", "200 acknowledged", " 0 lost", "no leader", " 200 lost");
            assertThat(String.join("\n", cli.errorLines()))
                    .containsSubsequence("Did you mean 'check'?", "Did you mean 'orders'?", "Kill it before");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --brokers=0                     | 1 to 9 brokers
            --port=70000                    | 1 to 65535
            --set=min.insync.replica=1      | Did you mean 'min.insync.replicas'?
            --set=min.insync.replicas=0     | at least 1
            --set=log.dirs=elsewhere        | log.dirs cannot be set
            """)
    void badArgumentsAreRefusedBeforeAnythingStarts(String argument, String message) {
        Cli.Result result = Cli.run("cluster", argument);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    private static boolean isFree(int port) {
        try {
            ReservedPort.exactly(port).close();
            return true;
        } catch (IllegalArgumentException taken) {
            return false;
        }
    }

    static final class WithoutInput {
        public static void main(String[] arguments) {
            System.setIn(InputStream.nullInputStream());
            Main.main(arguments);
        }
    }
}
