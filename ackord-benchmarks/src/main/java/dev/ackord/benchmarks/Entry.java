package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Contender;

/** A contender in a workload, under the name that the report gives it. */
record Entry(String name, Role role, Contender contender) {
    enum Role {
        ACKORD,
        /** A library that a team might choose instead. */
        PEER,
        /** Code with no safeguards, which shows what the machine allows. */
        LIMIT
    }

    static Entry ackord(String setup, Contender contender) {
        return new Entry(("Ackord " + setup).strip(), Role.ACKORD, contender);
    }

    static Entry peer(String name, Contender contender) {
        return new Entry(name, Role.PEER, contender);
    }

    static Entry limit(String name, Contender contender) {
        return new Entry(name, Role.LIMIT, contender);
    }
}
