package dev.ackord.benchmarks.jobs;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TallyTest {
    private final Shape shape = new Shape(1, 16, 1, Shape.Distribution.UNIFORM, false, 1);
    private final Events oneKey = new Events(shape);

    @Test
    void acceptsEachEventOnceInOrder() {
        assertThatCode(() -> verify(10, 11, 12)).doesNotThrowAnyException();
    }

    @Test
    void voidsALoss() {
        assertThatThrownBy(() -> verify(10, 12)).hasMessage("1 lost");
    }

    @Test
    void voidsARepeat() {
        assertThatThrownBy(() -> verify(10, 11, 11, 11, 12)).hasMessage("1 repeated");
    }

    @Test
    void voidsAReorderedKey() {
        assertThatThrownBy(() -> verify(10, 12, 11)).hasMessageContaining("out of order");
    }

    @Test
    void voidsAnEventFromOutsideTheInput() {
        assertThatThrownBy(() -> verify(9, 10, 11, 12)).hasMessageContaining("not in the input");
    }

    @Test
    void voidsAnEventThatBelongsElsewhere() {
        assertThatCode(() -> tally(10, 12).verifyOnly(index -> index != 11)).doesNotThrowAnyException();
        assertThatThrownBy(() -> tally(10, 11, 12).verifyOnly(index -> index != 11))
                .hasMessageContaining("not in the input");
    }

    private void verify(int... arrivals) {
        tally(arrivals).verify();
    }

    private Tally tally(int... arrivals) {
        Tally tally = new Tally(new Span(10, 13), shape);
        for (int index : arrivals) {
            tally.add(oneKey.record("topic", index).value());
        }
        return tally;
    }
}
