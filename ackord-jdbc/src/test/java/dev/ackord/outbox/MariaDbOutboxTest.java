package dev.ackord.outbox;

import dev.ackord.testkit.database.DatabaseKind;

class MariaDbOutboxTest extends OutboxContract {
    MariaDbOutboxTest() {
        super(DatabaseKind.MARIADB);
    }
}
