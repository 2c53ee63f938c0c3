package dev.ackord.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.KafkaCluster;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** A run that is meant for an old version must not quietly use the new one. */
class VersionsTest {
    @Test
    void theClientIsTheChosenOne() throws Exception {
        assertThat(Admin.class.getResource("/kafka/kafka-version.properties").openStream())
                .asString(UTF_8)
                .contains("version=" + Versions.CLIENT);
    }

    @Test
    void theBrokerKnowsOfZooKeeperOnlyIfItIsMeantToBeOld() throws Exception {
        var broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
        var settings = KafkaCluster.shared()
                .admin()
                .describeConfigs(List.of(broker))
                .all()
                .get()
                .get(broker);

        assertThat(settings.get("zookeeper.connect") != null).isEqualTo(Versions.BROKER.startsWith("3."));
    }
}
