package dev.ackord.spring.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/** A transaction manager, and the data source whose connections it binds to threads. */
public record TransactionalDatabase(PlatformTransactionManager manager, DataSource dataSource) {
    private static final boolean JPA_PRESENT = isPresent("org.springframework.orm.jpa.JpaTransactionManager")
            && isPresent("jakarta.persistence.EntityManager");

    /** Empty for a manager of something else, such as Kafka or JTA. */
    public static Optional<TransactionalDatabase> of(PlatformTransactionManager manager) {
        DataSource dataSource = null;
        if (manager instanceof DataSourceTransactionManager jdbc) {
            dataSource = jdbc.getDataSource();
        } else if (JPA_PRESENT) {
            dataSource = Jpa.dataSource(manager);
        }
        return Optional.ofNullable(dataSource).map(found -> new TransactionalDatabase(manager, found));
    }

    public static TransactionalDatabase require(PlatformTransactionManager manager, String user) {
        return of(manager)
                .orElseThrow(() -> new IllegalStateException(user + " needs a JDBC or JPA transaction manager, not a "
                        + manager.getClass().getName() + "."));
    }

    public static DataAccessException translate(String task, SQLException failure) {
        return Objects.requireNonNullElseGet(
                new SQLExceptionSubclassTranslator().translate(task, null, failure),
                () -> new UncategorizedSQLException(task, null, failure));
    }

    /** Whether some transaction is open, and this database has a part in it. */
    public boolean hasTransaction() {
        return TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.hasResource(dataSource);
    }

    /** The connection of the current transaction. */
    public Connection connection() {
        if (TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder holder) {
            return holder.getConnection();
        }
        throw new IllegalStateException(manager.getClass().getName()
                + " does not expose its JDBC connection. Give it a JpaDialect that does, such as Hibernate's.");
    }

    /** Writes what JPA holds back and forgets its entities, as the end of a transaction would. */
    public void flushAndClear() {
        if (JPA_PRESENT) {
            Jpa.flushAndClear(manager);
        }
    }

    private static boolean isPresent(String className) {
        return ClassUtils.isPresent(className, TransactionalDatabase.class.getClassLoader());
    }

    /** Loaded only where JPA is. */
    private static final class Jpa {
        static @Nullable DataSource dataSource(PlatformTransactionManager manager) {
            return manager instanceof JpaTransactionManager jpa ? jpa.getDataSource() : null;
        }

        static void flushAndClear(PlatformTransactionManager manager) {
            if (manager instanceof JpaTransactionManager jpa
                    && TransactionSynchronizationManager.getResource(jpa.getResourceFactory())
                            instanceof EntityManagerHolder holder) {
                holder.getEntityManager().flush();
                holder.getEntityManager().clear();
            }
        }
    }
}
