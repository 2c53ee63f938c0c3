package dev.ackord.internal;

import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.RetriableException;

/** Recognises the exceptions that say something else is down or busy, and nothing about the record in hand. */
public final class Outages {
    private static final List<Class<? extends Exception>> TYPES = List.of(
            SocketException.class,
            SocketTimeoutException.class,
            UnknownHostException.class,
            ClosedChannelException.class,
            HttpTimeoutException.class,
            TimeoutException.class,
            RetriableException.class,
            SQLRecoverableException.class,
            SQLNonTransientConnectionException.class);

    /** Connection, resources, shutdown, read-only after a failover, idle transaction, lock time-outs and conflicts. */
    private static final List<String> SQL_STATES =
            List.of("08", "53", "57P", "25006", "25P03", "55P03", "HYT00", "90131");

    /** MySQL and MariaDB give a disk that is full, time-outs and a read-only server the general SQLSTATE. */
    private static final List<Integer> MYSQL_CODES = List.of(1021, 1114, 1205, 1290, 1836, 4031);

    private Outages() {}

    /** Looks at this one exception, not at its causes. */
    public static boolean isOutage(Throwable cause) {
        return TYPES.stream().anyMatch(type -> type.isInstance(cause))
                || isDeadlock(cause)
                || (cause instanceof SQLException sql && isDatabaseOutage(sql));
    }

    /** A transaction that lost to another one, and may well succeed with fewer records. */
    public static boolean isDeadlock(Throwable cause) {
        return hasState(cause, "40001") || hasState(cause, "40P01");
    }

    private static boolean isDatabaseOutage(SQLException e) {
        // Pools throw this type when they time out. MariaDB's driver also uses it for any server error that it has no
        // other type for, but then with the server's code and no cause.
        boolean poolTimeout =
                e instanceof SQLTransientConnectionException && (e.getErrorCode() == 0 || e.getCause() != null);
        return poolTimeout
                || SQL_STATES.stream().anyMatch(state -> hasState(e, state))
                || (hasState(e, "HY000") && MYSQL_CODES.contains(e.getErrorCode()));
    }

    /** Whether this one exception has an SQLSTATE that starts with {@code prefix}. */
    public static boolean hasState(Throwable cause, String prefix) {
        return cause instanceof SQLException e
                && e.getSQLState() != null
                && e.getSQLState().startsWith(prefix);
    }
}
