package dev.ackord.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsumerSettingsTest {
    @Test
    void aShortPollIntervalShortensTheHeartbeatUnlessTheUserSetIt() {
        assertThat(heartbeat(Map.of())).isEqualTo(3000);
        assertThat(heartbeat(Map.of("max.poll.interval.ms", "2000"))).isEqualTo(500);
        assertThat(heartbeat(Map.of("max.poll.interval.ms", 2000, "heartbeat.interval.ms", 900)))
                .isEqualTo(900);
    }

    @Test
    void aPollIsAtMostHalfTheBuffer() {
        assertThat(new ConsumerSettings("group", Map.of(), 100).maxPollRecords())
                .isEqualTo(50);
        assertThat(new ConsumerSettings("group", Map.of(), 100_000).maxPollRecords())
                .isEqualTo(500);
    }

    private static Object heartbeat(Map<String, Object> given) {
        return new ConsumerSettings("group", given, 100_000).parsed("heartbeat.interval.ms");
    }
}
