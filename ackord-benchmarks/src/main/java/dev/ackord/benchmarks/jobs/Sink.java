package dev.ackord.benchmarks.jobs;

import dev.ackord.testkit.database.DatabaseKind;
import java.util.Optional;

/** Where a job's results go, and so how they are verified. */
public abstract class Sink {
    /** The handler's calls are the result. */
    public static Sink handler() {
        return new Sink() {
            @Override
            void verify(Pass pass, Span span, Tally calls) {
                calls.verify();
            }
        };
    }

    /** The result is a copy of the input in the pass's output topic. */
    public static Sink topic() {
        return new Output() {
            @Override
            void verify(Pass pass, Span span, Tally calls) {
                Topics.readOutput(pass, span).verify();
            }
        };
    }

    /** The events on which {@link Work#failing} throws end in the output topic, and the handler takes all others. */
    public static Sink handlerOrDeadLetters() {
        return new Output() {
            @Override
            long calls(Span span, Events events) {
                return span.size()
                        + (Work.ATTEMPTS - 1)
                                * span.indexes().filter(events::isUnlucky).count();
            }

            @Override
            void verify(Pass pass, Span span, Tally calls) {
                Events events = new Events(pass.stage().shape());
                calls.verifyOnly(index -> !events.isUnlucky(index));
                Topics.readOutput(pass, span).verifyOnly(events::isUnlucky);
            }
        };
    }

    Optional<DatabaseKind> database() {
        return Optional.empty();
    }

    /** Makes the sink ready for a pass. */
    void empty(Pass pass) throws Exception {}

    /** How many handler calls the span needs. */
    long calls(Span span, Events events) {
        return span.size();
    }

    abstract void verify(Pass pass, Span span, Tally calls) throws Exception;

    /** Frees what the pass wrote. */
    void discard(Pass pass) throws Exception {}

    private abstract static class Output extends Sink {
        @Override
        void empty(Pass pass) throws Exception {
            Topics.create(pass.stage(), pass.outputTopic());
        }

        @Override
        void discard(Pass pass) throws Exception {
            Topics.delete(pass.stage(), pass.outputTopic());
        }
    }
}
