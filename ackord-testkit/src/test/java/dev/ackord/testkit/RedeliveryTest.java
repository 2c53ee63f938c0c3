package dev.ackord.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedeliveryTest {
    record Deposit(String id, int amount) {}

    private final List<Deposit> deposits = List.of(new Deposit("a", 10), new Deposit("b", 5));

    @AutoClose
    private Connection database;

    @BeforeEach
    void openAnAccount() throws SQLException {
        database = DriverManager.getConnection("jdbc:h2:mem:");
        sql("CREATE TABLE account (balance INT) AS SELECT 0");
        sql("CREATE TABLE deposit (id VARCHAR PRIMARY KEY, amount INT, state VARCHAR)");
    }

    @Test
    void addingToABalanceFails() {
        assertThatThrownBy(this::checkAddingToABalance)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("after one delivery: [15]", "after redelivery:   [30]");
    }

    private void checkAddingToABalance() throws Exception {
        // docs:start redelivery-fails
        Redelivery.assertHarmless(
                deposits,
                deposit -> sql("UPDATE account SET balance = balance + ?", deposit.amount()),
                () -> rows("SELECT balance FROM account"));
        // docs:end
    }

    @Test
    void aUniqueKeyPasses() throws Exception {
        // docs:start redelivery-unique-key
        Redelivery.Handler<Deposit> uniqueKey = deposit -> {
            try {
                sql("INSERT INTO deposit (id, amount) VALUES (?, ?)", deposit.id(), deposit.amount());
            } catch (SQLIntegrityConstraintViolationException seenBefore) {
                return;
            }
            sql("UPDATE account SET balance = balance + ?", deposit.amount());
        };
        // docs:end
        Redelivery.assertHarmless(deposits, uniqueKey, () -> rows("SELECT balance FROM account"));
    }

    @Test
    void anUpsertPasses() throws Exception {
        // docs:start redelivery-upsert
        Redelivery.Handler<Deposit> upsert = deposit ->
                sql("MERGE INTO deposit (id, amount) KEY (id) VALUES (?, ?)", deposit.id(), deposit.amount());
        // docs:end
        Redelivery.assertHarmless(deposits, upsert, () -> rows("SELECT SUM(amount) FROM deposit"));
    }

    @Test
    void aStateCheckPasses() throws Exception {
        sql("INSERT INTO deposit VALUES ('a', 10, 'PENDING'), ('b', 5, 'PENDING')");
        // docs:start redelivery-state-check
        Redelivery.Handler<Deposit> stateCheck = deposit -> {
            if (sql("UPDATE deposit SET state = 'BOOKED' WHERE id = ? AND state = 'PENDING'", deposit.id()) == 1) {
                sql("UPDATE account SET balance = balance + ?", deposit.amount());
            }
        };
        // docs:end
        Redelivery.assertHarmless(deposits, stateCheck, () -> rows("SELECT balance FROM account"));
    }

    @Test
    void aHandlerThatThrowsOnARepeatFails() {
        assertThatThrownBy(() -> Redelivery.assertHarmless(
                        deposits,
                        deposit -> sql("INSERT INTO deposit (id) VALUES (?)", deposit.id()),
                        () -> rows("SELECT id FROM deposit")))
                .hasMessageContaining("threw");
    }

    @Test
    void aRepeatThatOnlyAWholeReplayWouldHideFails() {
        int[] balance = {-1};
        assertThatThrownBy(() -> Redelivery.assertHarmless(
                        List.of(0, 5), amount -> balance[0] = amount == 0 ? 0 : balance[0] + amount, balance::clone))
                .hasMessageContaining("Redelivery from 5");
    }

    @Test
    void aSnapshotThatIsTheLiveStateFails() {
        List<Deposit> state = new ArrayList<>();
        assertThatThrownBy(() -> Redelivery.assertHarmless(deposits, state::add, () -> state))
                .hasMessageContaining("must be a copy");
    }

    private int sql(String text, Object... values) throws SQLException {
        try (var statement = database.prepareStatement(text)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }

    private List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (var statement = database.createStatement();
                var result = statement.executeQuery(query)) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }
}
