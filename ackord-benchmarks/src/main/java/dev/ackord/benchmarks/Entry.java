package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Contender;
import java.util.OptionalDouble;

/**
 * A contender in a workload, under the name that the report gives it.
 *
 * @param share how much of the input it is timed on. If empty, as much as it gets through in the measured time.
 */
record Entry(String name, Role role, Contender contender, OptionalDouble share) {
    enum Role {
        ACKORD,
        /** A library that a team might choose instead. */
        PEER,
        /** Code with no safeguards, which shows what the machine allows. */
        LIMIT
    }

    static Entry ackord(String setup, Contender contender) {
        return new Entry(("Ackord " + setup).strip(), Role.ACKORD, contender, OptionalDouble.empty());
    }

    static Entry peer(String name, Contender contender) {
        return new Entry(name, Role.PEER, contender, OptionalDouble.empty());
    }

    static Entry limit(String name, Contender contender) {
        return new Entry(name, Role.LIMIT, contender, OptionalDouble.empty());
    }

    Entry timedOn(double shareOfInput, String suffix) {
        return new Entry(name + " " + suffix, role, contender, OptionalDouble.of(shareOfInput));
    }
}
