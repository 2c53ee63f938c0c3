package dev.ackord.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import dev.ackord.publish.Durability;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static Settings with(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(more);
        all.put("bootstrap.servers", "localhost:1");
        return new Settings(all);
    }

    @Test
    void eachSettingGoesToTheClientsThatKnowItAndUnknownOnesToAll() {
        Settings settings =
                with(Map.of("linger.ms", 7, "fetch.min.bytes", 8, "security.protocol", "SSL", "cloud.role", "r"));

        assertThat(settings.forConsumer())
                .containsOnlyKeys("bootstrap.servers", "fetch.min.bytes", "security.protocol", "cloud.role");
        assertThat(settings.forAdmin()).containsOnlyKeys("bootstrap.servers", "security.protocol", "cloud.role");
        assertThat(settings.forProducer(Durability.REPLICATED))
                .containsKeys("linger.ms", "security.protocol", "cloud.role")
                .doesNotContainKey("fetch.min.bytes");
    }

    @Test
    void aPrefixAimsASettingAtOneKindOfClientAndWins() {
        Settings settings = with(Map.of("client.id", "all", "consumer.client.id", "c", "admin.client.id", "a"));

        assertThat(settings.forConsumer()).containsEntry("client.id", "c").hasSize(2);
        assertThat(settings.forAdmin()).containsEntry("client.id", "a").hasSize(2);
        assertThat(settings.forProducer(Durability.REPLICATED)).containsEntry("client.id", "all");
    }

    @ParameterizedTest
    @CsvSource({
        "acks, 0, REPLICATED, FIRE_AND_FORGET",
        "acks, 0, LEADER_ONLY, FIRE_AND_FORGET",
        "acks, 1, REPLICATED, LEADER_ONLY",
        "producer.acks, ' 1 ', ANY_TOPIC, LEADER_ONLY",
        "acks, 1, WITHOUT_IDEMPOTENCE, LEADER_ONLY",
        "enable.idempotence, FALSE, REPLICATED, WITHOUT_IDEMPOTENCE",
        "retries, 0, REPLICATED, WITHOUT_IDEMPOTENCE",
        "max.in.flight.requests.per.connection, 6, ANY_TOPIC, WITHOUT_IDEMPOTENCE"
    })
    void aWeakSettingIsRefusedUntilItsDurabilityIsNamed(String key, String value, Durability asked, Durability needed) {
        Settings settings = with(Map.of(key, value));

        assertThatThrownBy(() -> settings.forProducer(asked))
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("=" + value.trim().toLowerCase(Locale.ROOT))
                .hasMessageContaining("Durability." + needed);
        assertThat(settings.forProducer(needed)).containsEntry("enable.idempotence", false);
    }

    @Test
    void theDefaultIsAllReplicasWithIdempotence() {
        assertThat(with(Map.of("acks", -1)).forProducer(Durability.REPLICATED))
                .containsEntry("acks", "all")
                .containsEntry("enable.idempotence", true);
    }

    @Test
    void bootstrapServersAreNeededAsTextOrAsAList() {
        assertThat(new Settings(Map.of("bootstrap.servers", List.of("a:1", "b:2"))).bootstrapServers())
                .isEqualTo("a:1,b:2");
        assertThatThrownBy(() -> new Settings(Map.of("bootstrap-servers", "a:1")))
                .hasMessageContaining("bootstrap.servers is missing");
    }
}
