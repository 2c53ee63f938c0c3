package dev.ackord.cli.lag;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.cli.Cli;
import dev.ackord.cli.Traffic;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class BrokerLagTest {
    @Test
    void aSlowAndThenADeadBrokerAreBlamedInsteadOfTheGroup() throws Exception {
        try (KafkaCluster cluster = KafkaCluster.builder().brokers(3).faults().start();
                Traffic traffic = new Traffic(cluster)) {
            cluster.createTopic(new NewTopic("orders", Map.of(0, List.of(1), 1, List.of(3))));
            cluster.createTopic(new NewTopic("refunds", Map.of(0, List.of(2, 3))));
            traffic.commit("billing", "refunds", 0, 0);
            traffic.fill("orders", 0, 10);
            traffic.commit("billing", "orders", 0, 10);

            cluster.faults().delay(Requests.of(ApiKeys.LIST_OFFSETS), Duration.ofMillis(2100));
            assertThat(evidence(lag(traffic))).contains("Broker 1 took");
            cluster.faults().healAll();

            cluster.broker(3).kill();
            cluster.awaitPartition("orders", 1, "to be offline", state -> !state.hasLeader());
            JsonNode report = lag(traffic);
            assertThat(evidence(report))
                    .contains("Offline, with no leader: orders-1", "Under-replicated: refunds-0", "[3]");
            assertThat(report.get("partitions").findValuesAsText("end")).containsExactly("10", "null", "0");
        }
    }

    private static JsonNode lag(Traffic traffic) {
        Cli.Result result = Cli.run("lag", "--group", "billing", "--sample", "500ms", "--json", traffic.options());
        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertThat(result.json().findValuesAsText("cause")).containsOnly("broker");
        return result.json();
    }

    private static String evidence(JsonNode report) {
        return String.join("\n", report.findValuesAsText("evidence"));
    }
}
