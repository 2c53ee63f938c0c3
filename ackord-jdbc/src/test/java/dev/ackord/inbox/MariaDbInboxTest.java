package dev.ackord.inbox;

import dev.ackord.testkit.database.DatabaseKind;
import org.junit.jupiter.api.Test;

class MariaDbInboxTest extends InboxContract {
    MariaDbInboxTest() {
        super(DatabaseKind.MARIADB);
    }

    @Test
    void outlivesAFrozenInstance() throws Exception {
        freesTheClaimsOfAFrozenInstance();
    }

    @Test
    void mistakesNoRivalsClaimForItsOwn() throws Exception {
        tellsALostClaimFromARivalsOfTheSameMillisecond();
    }
}
