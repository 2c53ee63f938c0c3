package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.Verdict;
import java.util.Map;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A listener in another JVM gets SIGKILL, and a successor here counts what comes again. */
class CrashTest extends Scene {
    private static final String INSTANCE = "the-instance";

    /** Prints each record that it has handled, and hangs in the one at the given offset . */
    public static final class Victim {
        public static void main(String[] args) throws Exception {
            AckMode mode = AckMode.valueOf(args[3]);
            boolean parallel = Boolean.parseBoolean(args[4]);
            long hangAt = Long.parseLong(args[5]);
            var builder = Ackord.connect(Map.of("bootstrap.servers", args[0]))
                    .listener(args[1], new StringDeserializer(), new StringDeserializer())
                    .topics(args[2])
                    .ackMode(mode)
                    .setting("group.instance.id", INSTANCE);
            AckModes.start(parallel ? AckModes.bounded(builder, mode) : builder, mode, record -> {
                        if (record.offset() == hangAt) {
                            System.out.println("hanging");
                            Thread.sleep(Long.MAX_VALUE);
                        }
                        Thread.sleep(AckModes.HANDLER_MILLIS);
                        System.out.println(record.value());
                    })
                    .awaitTermination();
        }
    }

    private ChildJvm victim(AckMode mode, boolean parallel, int hangAt) {
        return closing(ChildJvm.of(Victim.class)
                .arguments(cluster.bootstrapServers(), group, topic, "" + mode, "" + parallel, "" + hangAt)
                .jvmOptions("-Xmx128m")
                .onLine(line -> {
                    if (line.startsWith("event-")) {
                        ledger.arrived(line);
                    }
                })
                .start());
    }

    /** As the same static member, the successor need not wait for the victim's session to end. */
    private Verdict finish() {
        listener().setting("group.instance.id", INSTANCE).start(record -> ledger.arrived(record.value()));
        awaitAllCommitted();
        return ledger.verdict();
    }

    /** One key hangs from the start, so the committed offset stays put and the done-set must work. */
    @ParameterizedTest
    @EnumSource
    void aCrashRepeatsNoMoreThanTheModeAllows(AckMode mode) {
        createTopic(1);
        sendEvents(3_000, 200, 1);
        ChildJvm victim = victim(mode, true, 0);
        await().until(() -> ledger.arrivals() >= 600 || !victim.isAlive());
        assertThat(victim.isAlive()).as("%s", victim.errorLines()).isTrue();

        victim.kill();
        Verdict verdict = finish();

        assertThat(verdict.repeated()).isLessThanOrEqualTo(AckModes.bound(mode));
        assertThat(verdict.reorderedIds()).isEmpty();
        if (mode == AckMode.AT_MOST_ONCE) {
            assertThat(verdict.lostIds()).contains("event-0");
        } else {
            assertThat(verdict.lostIds()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"BATCH, 100", "RECORD, 90"})
    void aCrashAfterTenOfAHundredRedelivers(AckMode mode, int expected) {
        createTopic(1);
        sendEvents(100, 1, 1);
        ChildJvm victim = victim(mode, false, 10);
        victim.awaitLine("hanging");

        victim.kill();
        Verdict verdict = finish();

        assertThat(verdict.arrivals() - 10).isEqualTo(expected);
        assertThat(verdict.lostIds()).isEmpty();
    }
}
