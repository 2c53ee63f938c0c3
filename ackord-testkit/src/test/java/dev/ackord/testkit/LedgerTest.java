package dev.ackord.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger ledger = new Ledger();

    @Test
    void findsWhatWasLostRepeatedAndReordered() {
        List.of("1", "2", "3", "4").forEach(id -> ledger.acknowledged(id, "key"));
        List.of("2", "1", "4", "2", "2", "stranger").forEach(ledger::arrived);

        Verdict verdict = ledger.verdict();
        assertThat(verdict.lostIds()).containsExactly("3");
        assertThat(verdict.repeatedIds()).containsExactly("2", "2");
        assertThat(verdict.reorderedIds()).containsExactly("1");
        assertThat(verdict.unexpectedIds()).containsExactly("stranger");
        assertThatThrownBy(verdict::assertClean).hasMessageContaining("1 lost (3)");
    }

    @Test
    void orderMattersOnlyWithinAKey() {
        ledger.acknowledged("a", "first");
        ledger.acknowledged("b", "second");
        ledger.acknowledged("c", null);
        ledger.acknowledged("d", null);
        List.of("d", "c", "b", "a").forEach(ledger::arrived);

        ledger.verdict().assertClean();
    }

    @Test
    void aSendWithAnUnknownOutcomeIsNeverLost() {
        ledger.sending("timed out", null).onCompletion(null, new TimeoutException());
        ledger.sending("unanswered", null);
        ledger.sending("refused", null).onCompletion(null, new RecordTooLargeException());

        Verdict verdict = ledger.verdict();
        assertThat(List.of(verdict.unknown(), verdict.failed(), verdict.lost())).containsExactly(2, 1, 0);
    }

    @Test
    void anAcknowledgementOutweighsAnyOtherAttempt() {
        ledger.acknowledged("1", null);
        ledger.sending("1", null).onCompletion(null, new TimeoutException());

        assertThat(ledger.verdict().lostIds()).containsExactly("1");
    }

    @Test
    void anEventThatTheGroupHasYetToReadIsNeitherLostNorClean() {
        ledger.acknowledged("1", null);
        ledger.waiting("1");

        assertThat(ledger.verdict().lost()).isZero();
        assertThat(ledger.verdict().isClean()).isFalse();
    }

    @Test
    void nothingAcknowledgedIsNotClean() {
        assertThat(ledger.verdict().isClean()).isFalse();
    }

    @Test
    void countsAMillionEventsFromManyThreads() {
        IntStream.range(0, 1_000_000).parallel().mapToObj(Integer::toString).forEach(id -> {
            ledger.acknowledged(id, null);
            ledger.arrived(id);
        });

        Verdict verdict = ledger.verdict();
        verdict.assertClean();
        assertThat(verdict.acknowledged()).isEqualTo(1_000_000);
    }
}
