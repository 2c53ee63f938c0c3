package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.kafka.annotation.KafkaHandler;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.RetryableTopic;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.listener.KafkaListenerErrorHandler;
import org.springframework.kafka.transaction.KafkaTransactionManager;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Where the inbox or the outbox could not keep its promise, the application learns of it at once. */
@Execution(ExecutionMode.CONCURRENT)
class InboxRefusalTest {
    private final DataSource dataSource = Databases.inMemory();
    private final JdbcTransactionManager manager = new JdbcTransactionManager(dataSource);

    @AutoClose
    private final App app = App.idle().withBean("first", JdbcTransactionManager.class, () -> manager);

    static class Plain {
        @Inbox(header = "eventId")
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    static class WithoutId {
        @Inbox
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    static class BadExpression {
        @Inbox(expression = "id(")
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    static class NoListener {
        @Inbox(header = "eventId")
        void on(String value) {}
    }

    @KafkaListener(topics = "t")
    static class OnHandler {
        @Inbox(header = "eventId")
        @KafkaHandler
        void on(String value) {}
    }

    @Inbox(header = "eventId")
    static class Asynchronous {
        @KafkaListener(topics = "t")
        CompletableFuture<Void> on(String value) {
            return new CompletableFuture<>();
        }
    }

    @Inbox(header = "eventId")
    static class OnAnotherThread {
        @Async
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    @Inbox(header = "eventId")
    static class Replies {
        @SendTo("replies")
        @KafkaListener(topics = "t")
        String on(String value) {
            return value;
        }
    }

    @Inbox(header = "eventId")
    static class Retries {
        @RetryableTopic(autoCreateTopics = "false")
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    @Inbox(header = "eventId")
    static class HidesFailures {
        @KafkaListener(topics = "t", errorHandler = "quiet")
        void on(String value) {}
    }

    @Inbox(header = "eventId")
    static class LeavesTheTransaction {
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    @Inbox(header = "eventId", transactionManager = "first")
    static class TwoManagers {
        @Transactional("second")
        @KafkaListener(topics = "t")
        void on(String value) {}
    }

    static Stream<Arguments> listeners() {
        return Stream.of(
                Arguments.of(WithoutId.class, "Say where the event id is"),
                Arguments.of(BadExpression.class, "id("),
                Arguments.of(NoListener.class, "would have no effect"),
                Arguments.of(OnHandler.class, "would have no effect"),
                Arguments.of(Asynchronous.class, "would outlive the transaction"),
                Arguments.of(OnAnotherThread.class, "would outlive the transaction"),
                Arguments.of(Replies.class, "Use the Outbox"),
                Arguments.of(Retries.class, "Retry topics"),
                Arguments.of(HidesFailures.class, "could hide a failure"),
                Arguments.of(LeavesTheTransaction.class, "Propagation.REQUIRED"));
    }

    @ParameterizedTest
    @MethodSource("listeners")
    void aListenerThatTheInboxCannotProtectStopsTheStart(Class<?> listener, String message) {
        app.with(listener)
                .withBean(new ThreadPoolTaskScheduler())
                .withBean("quiet", KafkaListenerErrorHandler.class, () -> (record, failure) -> "");

        assertThatThrownBy(app::start).hasStackTraceContaining(message);
    }

    @Test
    void turningTheStarterOffDoesNotTurnTheInboxOffInSilence() {
        app.with(Plain.class).set("ackord.enabled", false);

        assertThatThrownBy(app::start).hasStackTraceContaining("ackord.listener.engine=spring");
    }

    @Test
    void aContainerWithATransactionManagerStopsTheStart() {
        app.with(Plain.class).set("spring.kafka.producer.transaction-id-prefix", "tx-");
        app.customizing(container -> container
                .getContainerProperties()
                .setKafkaAwareTransactionManager(
                        new KafkaTransactionManager<>((ProducerFactory<?, ?>) app.bean(ProducerFactory.class))));

        assertThatThrownBy(app::start).hasStackTraceContaining("Its container has a transaction manager");
    }

    @Test
    void withTwoDatabasesTheListenerMustSayWhich() {
        withSecondDatabase().with(Plain.class);

        assertThatThrownBy(app::start).hasMessageContaining("Say which of [first, second]");
    }

    @Test
    void bothAnnotationsMustNameTheSameDatabase() {
        withSecondDatabase().with(TwoManagers.class);

        assertThatThrownBy(app::start).hasMessageContaining("another transaction manager");
    }

    @Test
    void anApplicationThatInjectsNoOutboxGetsNoTables() {
        app.start();

        assertThat(new JdbcTemplate(dataSource).queryForList("SHOW TABLES")).isEmpty();
    }

    @Test
    @SuppressWarnings("unchecked")
    void theOutboxWorksOnlyInAnOpenTransactionOfItsOwnDatabase() throws SQLException {
        Outbox<String, String> outbox = app.start().bean(Outbox.class);
        List<Throwable> refusals = new ArrayList<>();
        Runnable add =
                () -> refusals.add(org.assertj.core.api.Assertions.catchThrowable(() -> outbox.add("t", "k", "v")));

        add.run();
        new TransactionTemplate(new JdbcTransactionManager(Databases.inMemory())).executeWithoutResult(status -> {
            // This binds a connection of the outbox's database, though to no transaction of its own.
            new JdbcTemplate(dataSource).execute("SELECT 1");
            add.run();
        });
        new TransactionTemplate(manager)
                .executeWithoutResult(status ->
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                add.run();
                            }

                            @Override
                            public void afterCompletion(int outcome) {
                                add.run();
                            }
                        }));

        assertThat(refusals).hasSize(4).hasOnlyElementsOfType(IllegalTransactionStateException.class);
        assertThat(outbox.backlog().depth()).isZero();
    }

    private App withSecondDatabase() {
        return app.withBean(
                "second", JdbcTransactionManager.class, () -> new JdbcTransactionManager(Databases.inMemory()));
    }
}
