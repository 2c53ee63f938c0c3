package dev.ackord.outbox;

import dev.ackord.testkit.database.DatabaseKind;

class H2OutboxTest extends OutboxContract {
    H2OutboxTest() {
        super(DatabaseKind.H2);
    }
}
