package dev.ackord.jdbc.bank;

import dev.ackord.testkit.database.DatabaseKind;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class MariaDbBankTest extends BankContract {
    MariaDbBankTest() {
        super(DatabaseKind.MARIADB);
    }
}
