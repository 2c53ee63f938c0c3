package dev.ackord.inbox;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connection as a handler sees it. It cannot end the transaction, and its statements are timed and watched. */
final class GuardedConnection {
    private final Connection real;
    private final Dialect dialect;
    private final Connection view;
    private final List<SQLException> errors = new ArrayList<>();
    private long statementNanos;
    private volatile boolean ended;

    GuardedConnection(Connection real, Dialect dialect) {
        this.real = real;
        this.dialect = dialect;
        view = proxy(Connection.class, this::onConnectionCall);
    }

    Connection view() {
        return view;
    }

    /** Throws the error that a handler swallowed, if it cost the transaction. */
    void checkTransactionIsWhole() throws SQLException {
        for (SQLException error : errors) {
            if (!dialect.survived(real, error)) {
                throw new SQLException(
                        "The handler caught an SQL error that ended its transaction: " + error.getMessage(),
                        error.getSQLState(),
                        error.getErrorCode(),
                        error);
            }
        }
        errors.clear();
    }

    /** Refuses all further use, and returns the time spent in statements. */
    long end() {
        ended = true;
        return statementNanos;
    }

    private @Nullable Object onConnectionCall(Object proxy, Method method, Object @Nullable [] arguments)
            throws Throwable {
        switch (method.getName()) {
            case "close" -> {
                return null;
            }
            case "commit", "abort" -> throw refusal(method);
            case "rollback" -> {
                if (arguments == null) {
                    throw refusal(method);
                }
            }
            // On H2 a change of isolation commits.
            case "setTransactionIsolation" -> throw refusal(method);
            case "setAutoCommit" -> {
                if (arguments != null && arguments[0].equals(true)) {
                    throw refusal(method);
                }
            }
            default -> {}
        }
        Object result = forward(proxy, real, method, arguments);
        if (result instanceof Statement statement) {
            return proxy(
                    method.getReturnType(), (self, call, values) -> onStatementCall(self, statement, call, values));
        }
        return result;
    }

    private @Nullable Object onStatementCall(
            Object proxy, Statement statement, Method method, Object @Nullable [] arguments) throws Throwable {
        if (!method.getName().startsWith("execute")) {
            return method.getName().equals("getConnection") ? view : forward(proxy, statement, method, arguments);
        }
        long start = System.nanoTime();
        try {
            return forward(proxy, statement, method, arguments);
        } catch (SQLException e) {
            errors.add(e);
            throw e;
        } finally {
            statementNanos += System.nanoTime() - start;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object forward(Object proxy, Object target, Method method, Object @Nullable [] arguments)
            throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return arguments == null ? method.invoke(target) : proxy == arguments[0];
        }
        if (ended && !method.getName().equals("close")) {
            throw new SQLException("The inbox's transaction has ended. Use its connection only inside the handler.");
        }
        if (arguments != null
                && method.getName().equals("unwrap")
                && arguments[0] instanceof Class<?> type
                && type.isInstance(proxy)) {
            return proxy;
        }
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static SQLException refusal(Method method) {
        return new SQLException("A handler may not call " + method.getName() + "() on the inbox's connection. The inbox"
                + " commits when the handler returns, and rolls back when it throws.");
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(GuardedConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
