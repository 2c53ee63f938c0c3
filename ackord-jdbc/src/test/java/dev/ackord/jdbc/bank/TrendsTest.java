package dev.ackord.jdbc.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.jdbc.bank.Trends.Gauge;
import org.junit.jupiter.api.Test;

class TrendsTest {
    @Test
    void findsALeakAndAGapButNeitherAWarmUpNorASpike() {
        Trends trends = new Trends();
        for (int step = 0; step < 100; step++) {
            trends.add(gauge("leak"), step / 100.0, 100 + step);
            trends.add(gauge("warm-up"), step / 100.0, Math.min(10 * step, 200));
            trends.add(gauge("spike"), step / 100.0, step == 99 ? 9999 : 100);
        }
        trends.add(gauge("gap"), 0.3, 1);
        assertThat(trends.growth())
                .containsExactly("leak grew from 130 to 190.", "gap has too few readings to judge. Run for longer.");
    }

    private static Gauge gauge(String name) {
        return new Gauge(name, 0, 1.1, 2);
    }
}
