package dev.ackord.inbox;

import dev.ackord.testkit.database.DatabaseKind;

class H2InboxTest extends InboxContract {
    H2InboxTest() {
        super(DatabaseKind.H2);
    }
}
