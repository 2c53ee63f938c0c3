package dev.ackord.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ackord.AckordException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables of the inbox or the outbox, seen through a connection in auto-commit mode. */
record Tables(String part, Connection connection) {
    private static final Logger log = LoggerFactory.getLogger(Tables.class);
    private static final int FORMAT = 1;
    /** "IF NOT EXISTS" can still fail when instances race, at worst once for each statement of a script. */
    private static final int CREATE_ATTEMPTS = 8;

    /** Creates the tables if they are missing, and refuses those of another format. */
    Product prepare() throws SQLException {
        Product product = Product.of(connection.getMetaData());
        String script = product.ddlResource(part);
        for (int attempt = 1; !areReady(); attempt++) {
            try {
                execute(script);
                // The script leaves alone whatever is there, which may be another version's after all.
                checkFormat();
                break;
            } catch (SQLException e) {
                if (!connection.isValid(10)) {
                    throw e;
                }
                if (attempt == CREATE_ATTEMPTS) {
                    throw new AckordException(
                            "The " + part + " can neither read nor create its tables: " + e.getMessage()
                                    + ". Create them from " + script + " in the ackord-jdbc jar, and grant this"
                                    + " database user SELECT, INSERT, UPDATE and DELETE on them.",
                            e);
                }
            }
        }
        return product;
    }

    private boolean areReady() {
        try {
            if (!checkFormat()) {
                return false;
            }
            Sql.query(connection, "SELECT 1 FROM ackord_" + part + " WHERE 1 = 0", row -> true);
            return true;
        } catch (SQLException e) {
            log.debug("Could not read the {} tables", part, e);
            return false;
        }
    }

    /** Returns false if no format is recorded. A script records it last, so that row vouches for all its tables. */
    private boolean checkFormat() throws SQLException {
        List<Integer> formats =
                Sql.query(connection, "SELECT version FROM ackord_format WHERE part = ?", row -> row.getInt(1), part);
        if (!formats.isEmpty() && formats.get(0) != FORMAT) {
            throw new AckordException("Table ackord_" + part + " has format " + formats.get(0)
                    + ", says ackord_format, but this version of Ackord knows only format " + FORMAT
                    + ". Use the version that wrote it, or a later one.");
        }
        return !formats.isEmpty();
    }

    private void execute(String resource) throws SQLException {
        try (InputStream script = requireNonNull(Tables.class.getResourceAsStream("/" + resource), resource);
                Statement statement = connection.createStatement()) {
            for (String sql : new String(script.readAllBytes(), UTF_8).split(";", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
