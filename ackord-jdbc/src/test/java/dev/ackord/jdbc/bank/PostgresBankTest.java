package dev.ackord.jdbc.bank;

import dev.ackord.testkit.database.DatabaseKind;

class PostgresBankTest extends BankContract {
    PostgresBankTest() {
        super(DatabaseKind.POSTGRESQL);
    }
}
