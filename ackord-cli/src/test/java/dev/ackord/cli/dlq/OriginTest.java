package dev.ackord.cli.dlq;

import static dev.ackord.cli.Traffic.springLetter;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class OriginTest {
    @Test
    void springsRetryTopicsAreOnlyStopsOnTheWay() {
        assertThat(Origin.of(through("orders", "orders-retry-1000", "orders-retry-2000")))
                .contains(new Origin("orders", 0, 0L, "group-0"));
    }

    @Test
    void headersCopiedFromAnotherRecordDoNotSendALetterThere() {
        assertThat(Origin.of(through("orders", "invoices"))).contains(new Origin("invoices", 1, 1L, "group-1"));
    }

    @Test
    void aRecordThatFailsAgainKeepsItsFirstOffsetAndGetsItsLatestGroup() {
        assertThat(Origin.of(through("orders", "orders"))).contains(new Origin("orders", 1, 0L, "group-1"));
    }

    @Test
    void damagedHeadersGiveAUsableOriginOrNone() {
        Random random = new Random(7);
        int usable = 0;
        for (int round = 0; round < 20_000; round++) {
            Headers damaged = new RecordHeaders();
            for (var header : through("orders", "orders-retry", "b")) {
                byte[] noise = new byte[random.nextInt(10)];
                random.nextBytes(noise);
                switch (random.nextInt(12)) {
                    case 0 -> damaged.add(header.key(), noise);
                    case 1 -> damaged.add(header.key(), null);
                    case 2 -> {}
                    default -> damaged.add(header);
                }
            }
            Optional<Origin> origin = Origin.of(damaged);
            if (origin.isPresent()) {
                usable++;
                assertThat(origin.get().topic()).matches("[\\w.-]+");
                assertThat(origin.get().partition()).isNotNegative();
            }
        }
        assertThat(usable).isBetween(1, 19_999);
    }

    private static Headers through(String... topics) {
        Headers headers = new RecordHeaders();
        for (int i = 0; i < topics.length; i++) {
            springLetter(topics[i], i, i, "group-" + i, "E", null, null)
                    .headers()
                    .forEach(headers::add);
        }
        return headers;
    }
}
