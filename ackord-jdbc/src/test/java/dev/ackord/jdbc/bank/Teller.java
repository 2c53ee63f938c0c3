package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.TestDatabase.column;
import static dev.ackord.jdbc.TestDatabase.execute;

import dev.ackord.outbox.Outbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Carries out the transfers that wait in a table, each in one transaction with its events. */
final class Teller {
    private final DataSource pool;
    private final Outbox<String, String> outbox;

    Teller(DataSource pool) {
        this.pool = pool;
        outbox = Outbox.on(pool, new StringSerializer(), new StringSerializer());
    }

    void work() throws InterruptedException {
        while (true) {
            if (!tryOne()) {
                Thread.sleep(20);
            }
        }
    }

    private boolean tryOne() {
        try (Connection connection = pool.getConnection()) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
            List<Object> waiting = column(
                    connection,
                    "SELECT transfer FROM request WHERE done = 0 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED");
            for (Object text : waiting) {
                carryOut(Transfer.parse((String) text), connection);
            }
            connection.commit();
            return !waiting.isEmpty();
        } catch (SQLException databaseIsDown) {
            return false;
        }
    }

    private void carryOut(Transfer transfer, Connection connection) throws SQLException {
        execute(connection, "UPDATE request SET done = 1 WHERE id = ?", transfer.id());
        Savepoint before = connection.setSavepoint();
        // Locking an account's row before adding its event is what keeps the events in order.
        for (int account :
                List.of(Math.min(transfer.from(), transfer.to()), Math.max(transfer.from(), transfer.to()))) {
            long amount = account == transfer.to() ? transfer.amount() : -transfer.amount();
            execute(
                    connection,
                    "UPDATE account SET balance = balance + ?, version = version + 1 WHERE id = ?",
                    amount,
                    account);
            Object version = column(connection, "SELECT version FROM account WHERE id = " + account)
                    .get(0);
            announce(connection, account, version + "," + amount);
        }
        switch (transfer.twist()) {
            case NONE -> {}
            case DECLINED -> connection.rollback(before);
            case ENRICHER_POISON -> announce(connection, transfer.to(), Instance.ENRICHER_POISON + transfer.id());
            case BOOKKEEPER_POISON -> announce(connection, transfer.to(), Instance.BOOKKEEPER_POISON + transfer.id());
        }
    }

    private void announce(Connection connection, int account, String event) throws SQLException {
        outbox.add(connection, new ProducerRecord<>(Instance.MOVEMENTS, String.valueOf(account), event));
    }
}
