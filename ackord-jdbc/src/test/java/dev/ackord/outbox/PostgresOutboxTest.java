package dev.ackord.outbox;

import dev.ackord.testkit.database.DatabaseKind;

class PostgresOutboxTest extends OutboxContract {
    PostgresOutboxTest() {
        super(DatabaseKind.POSTGRESQL);
    }
}
