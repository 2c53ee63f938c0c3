package dev.ackord.outbox;

import dev.ackord.internal.Daemons;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the rows that follow a batch while that batch is being published, so the database and Kafka work at once. */
final class ReadAhead {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    private final Rows rows;
    private final long lastId;
    private final FutureTask<List<Row>> following;

    ReadAhead(Rows rows, List<Row> batch) {
        long last = batch.get(batch.size() - 1).id();
        this.rows = rows;
        lastId = last;
        following = new FutureTask<>(() -> rows.after(last));
        Daemons.start("ackord-relay-read", following);
    }

    /**
     * The rows that were read, or none if they are not the next. A row with a lower id may have committed late, and one
     * of its key after it. Whatever committed before a row that was read is visible once that read has ended.
     */
    List<Row> take() throws SQLException, InterruptedException {
        try {
            List<Row> read = following.get();
            return rows.existUpTo(lastId) ? List.of() : read;
        } catch (ExecutionException e) {
            log.debug("Could not read ahead", e);
            return List.of();
        }
    }
}
