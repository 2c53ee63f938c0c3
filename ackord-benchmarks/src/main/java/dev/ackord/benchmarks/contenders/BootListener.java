package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.spring.Inbox;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.kafka.annotation.KafkaListener;

/** The bean that holds a {@link BootApplication}'s listener method, and what that bean needs. */
@FunctionalInterface
public interface BootListener {
    void register(GenericApplicationContext context, Pass pass) throws SQLException;

    static BootListener plain() {
        return (context, pass) -> context.registerBean(Plain.class, () -> new Plain(pass));
    }

    static BootListener withInbox(Balances balances) {
        return (context, pass) -> {
            DataSource pool = pass.stage().dataSource();
            pass.stage().execute("DROP TABLE IF EXISTS ackord_inbox, ackord_inbox_scope, ackord_format");
            // As a singleton, so that closing the context leaves the pool open.
            context.getBeanFactory().registerSingleton("dataSource", pool);
            context.registerBean(DataSourceTransactionManager.class, () -> new DataSourceTransactionManager(pool));
            context.registerBean(WithInbox.class, () -> new WithInbox(pass, balances));
        };
    }

    static BootListener withOwnClaim(Balances balances) {
        return (context, pass) -> {
            SpringInbox.createTable(pass);
            context.registerBean(WithOwnClaim.class, () -> new WithOwnClaim(pass, balances));
        };
    }

    record Plain(Pass pass) {
        @KafkaListener(topics = "${topic}")
        public void on(ConsumerRecord<byte[], byte[]> record) {
            pass.handle(record.value());
        }
    }

    record WithInbox(Pass pass, Balances balances) {
        @KafkaListener(topics = "${topic}")
        @Inbox(header = EventIds.HEADER, sharedTransactions = true)
        public void on(ConsumerRecord<byte[], byte[]> record) throws SQLException {
            Connection joined = DataSourceUtils.getConnection(pass.stage().dataSource());
            balances.add(pass, record, joined);
        }
    }

    record WithOwnClaim(Pass pass, Balances balances) {
        @KafkaListener(topics = "${topic}")
        public void on(ConsumerRecord<byte[], byte[]> record) {
            SpringInbox.applyOnce(pass, balances, record);
        }
    }
}
