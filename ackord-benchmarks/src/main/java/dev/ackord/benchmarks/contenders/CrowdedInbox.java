package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.benchmarks.jobs.Stage;
import java.sql.SQLException;

/** Ackord's inbox on PostgreSQL, with a table that holds many older ids. That table is swapped in for each pass. */
public record CrowdedInbox(AckordInbox contender, int ids) implements Contender {
    private static final String[] SWAP = {
        "ALTER TABLE ackord_inbox RENAME TO swapping",
        "ALTER TABLE other_inbox RENAME TO ackord_inbox",
        "ALTER TABLE swapping RENAME TO other_inbox"
    };

    @Override
    public void prepare(Stage stage) throws SQLException {
        AckordInbox.inbox(stage);
        stage.execute(
                "CREATE TABLE other_inbox (LIKE ackord_inbox INCLUDING ALL)",
                // As wide as a stored UUID, and all before the new ones in the index, as older time-ordered ids are.
                "INSERT INTO other_inbox (claimed_at, scope_id, event_id)"
                        + " SELECT n, 0, '\\x01'::bytea || int8send(n) || int8send(n) FROM generate_series(1, " + ids
                        + ") n",
                "VACUUM ANALYZE other_inbox",
                "CHECKPOINT");
    }

    @Override
    public AutoCloseable start(Pass pass) throws SQLException {
        pass.stage().execute(SWAP);
        AutoCloseable running = contender.listen(pass, AckordInbox.inbox(pass.stage()));
        return () -> {
            running.close();
            pass.stage().execute(SWAP);
        };
    }
}
