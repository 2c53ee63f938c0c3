package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.benchmarks.jobs.Stage;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler;
import java.sql.SQLException;

/** Ackord's listener and inbox. */
public record AckordInbox(Balances balances, Form form, int concurrency) implements Contender {
    public enum Form {
        TRANSACTION_PER_RECORD,
        SHARED_TRANSACTIONS,
        BATCH
    }

    @Override
    public AutoCloseable start(Pass pass) throws SQLException {
        Inbox inbox = inbox(pass.stage());
        pass.stage().execute("TRUNCATE TABLE ackord_inbox");
        return listen(pass, inbox);
    }

    static Inbox inbox(Stage stage) {
        return Inbox.on(stage.dataSource(), EventId.header(EventIds.HEADER));
    }

    AutoCloseable listen(Pass pass, Inbox inbox) {
        SliceHandler<byte[], byte[]> handler = switch (form) {
            case TRANSACTION_PER_RECORD ->
                inbox.onRecord((record, connection) -> balances.add(pass, record, connection));
            case SHARED_TRANSACTIONS ->
                inbox.sharingTransactions().onRecord((record, connection) -> balances.add(pass, record, connection));
            case BATCH -> inbox.onBatch((records, connection) -> balances.addAll(pass, records, connection));
        };
        Ackord ackord = Ackord.connect(pass.connection());
        new AckordListener(AckMode.BATCH, Ordering.PARTITION, concurrency)
                .builder(ackord, pass)
                .start(handler);
        return ackord;
    }
}
