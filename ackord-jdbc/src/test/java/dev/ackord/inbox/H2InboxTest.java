package dev.ackord.inbox;

import dev.ackord.testkit.database.DatabaseKind;
import org.junit.jupiter.api.Test;

class H2InboxTest extends InboxContract {
    H2InboxTest() {
        super(DatabaseKind.H2);
    }

    @Test
    void mistakesNoRivalsClaimForItsOwn() throws Exception {
        tellsALostClaimFromARivalsOfTheSameMillisecond();
    }
}
