package dev.ackord.inbox;

import dev.ackord.testkit.database.DatabaseKind;
import org.junit.jupiter.api.Test;

class MySqlInboxTest extends InboxContract {
    MySqlInboxTest() {
        super(DatabaseKind.MYSQL);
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
