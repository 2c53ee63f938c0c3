package dev.ackord.outbox;

import dev.ackord.testkit.database.DatabaseKind;

class MySqlOutboxTest extends OutboxContract {
    MySqlOutboxTest() {
        super(DatabaseKind.MYSQL);
    }
}
