package dev.ackord.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ClusterBuilderTest {
    @Test
    void aSettingThatKafkaRefusesIsReportedInItsOwnWords() {
        assertThatThrownBy(KafkaCluster.builder().set("min.insync.replicas", "many")::start)
                .isInstanceOf(TestkitException.class)
                .hasMessageContaining("Invalid value many for configuration min.insync.replicas");
    }

    @Test
    void addressesAndFoldersCannotBeSet() {
        assertThatThrownBy(() -> KafkaCluster.builder().set("log.dirs", "elsewhere"))
                .hasMessageContaining("log.dirs");
    }

    @Test
    void aTakenPortIsRefused() {
        try (var taken = ReservedPort.any()) {
            assertThatThrownBy(KafkaCluster.builder().port(taken.number())::start)
                    .hasMessageContaining("Port " + taken.number() + " is in use");
        }
    }
}
