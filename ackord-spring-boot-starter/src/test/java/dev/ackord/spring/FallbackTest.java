package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.annotation.KafkaHandler;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.RetryableTopic;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.CommonLoggingErrorHandler;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.ConsumerSeekAware;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.messaging.Message;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Which engine a listener gets, and what the log says of it. */
@Execution(ExecutionMode.CONCURRENT)
class FallbackTest {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final ch.qos.logback.classic.Logger logger = logbackLogger();
    private final Thread testThread = Thread.currentThread();
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            if (testThread.equals(Thread.currentThread())) {
                log.add(event.getLevel() + " " + event.getFormattedMessage());
            }
        }
    };

    @AutoClose
    private final App app = App.idle();

    @BeforeEach
    void watchTheLog() {
        appender.start();
        logger.addAppender(appender);
    }

    @AfterEach
    void stopWatching() {
        logger.detachAppender(appender);
    }

    static class TakesConsumer {
        @KafkaListener(id = App.LISTENER, topics = "t")
        void on(String value, Consumer<?, ?> consumer) {}
    }

    @KafkaListener(id = App.LISTENER, topics = "t")
    static class HandlerTakesConsumer {
        @KafkaHandler
        void on(String value) {}

        @KafkaHandler
        void on(Integer value, Consumer<?, ?> consumer) {}
    }

    static class Seeks implements ConsumerSeekAware {
        @KafkaListener(id = App.LISTENER, topics = "t")
        void on(String value) {}
    }

    static class Asynchronous {
        @KafkaListener(id = App.LISTENER, topics = "t")
        CompletableFuture<Void> on(String value) {
            return new CompletableFuture<>();
        }
    }

    static class Replies {
        @KafkaListener(id = App.LISTENER, topics = "t")
        @SendTo("replies")
        String on(String value) {
            return value;
        }
    }

    static class ReturnsMessages {
        @KafkaListener(id = App.LISTENER, topics = "t")
        List<Message<?>> on(String value) {
            return List.of();
        }
    }

    static class NamesPartitions {
        @KafkaListener(
                id = App.LISTENER,
                topicPartitions = @org.springframework.kafka.annotation.TopicPartition(topic = "t", partitions = "0"))
        void on(String value) {}
    }

    static class ReadsDeadLetters {
        @KafkaListener(
                id = App.LISTENER,
                topics = {"t", "t-dlt"})
        void on(String value) {}
    }

    static class Retries {
        @RetryableTopic(autoCreateTopics = "false")
        @KafkaListener(id = App.LISTENER, topics = "t")
        void on(String value) {}
    }

    static Stream<Arguments> methodsThatNeedSpring() {
        return Stream.of(
                Arguments.of(TakesConsumer.class, "it takes the Consumer"),
                Arguments.of(HandlerTakesConsumer.class, "it takes the Consumer"),
                Arguments.of(Seeks.class, "its bean is ConsumerSeekAware"),
                Arguments.of(Asynchronous.class, "returns a future"),
                Arguments.of(Replies.class, "it sends replies"),
                Arguments.of(ReturnsMessages.class, "it sends replies"),
                Arguments.of(NamesPartitions.class, "it names its partitions"),
                Arguments.of(ReadsDeadLetters.class, "its own dead letters"));
    }

    @ParameterizedTest
    @MethodSource("methodsThatNeedSpring")
    void aMethodThatNeedsSpringRunsThere(Class<?> listener, String reason) {
        app.with(listener).start();

        assertFellBack(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "spring.kafka.consumer.enable-auto-commit, true, enable.auto.commit",
        "spring.kafka.producer.transaction-id-prefix, tx-, transaction manager",
        "spring.kafka.listener.idle-event-interval, 1s, idle events",
        "spring.kafka.listener.idle-between-polls, 1s, idleBetweenPolls",
        "spring.kafka.listener.async-acks, true, asyncAcks",
        "spring.kafka.listener.ack-mode, manual, takes no Acknowledgment",
        "spring.kafka.consumer.properties.interceptor.classes, some.Interceptor, interceptor.classes",
        "ackord.listeners.subject.engine, spring, its engine is set to spring"
    })
    void aSettingThatNeedsSpringIsHonouredThere(String property, String value, String reason) {
        withPlainListener().set(property, value).start();

        assertFellBack(reason);
    }

    static Stream<Arguments> containersThatNeedSpring() {
        return Stream.of(
                change("interceptor", container -> container.setRecordInterceptor((record, consumer) -> record)),
                change("not a plain", container -> container.setCommonErrorHandler(new CommonLoggingErrorHandler())),
                change("not a plain", container -> container.setCommonErrorHandler(new DefaultErrorHandler() {})),
                change(
                        "rebalance listener",
                        container -> container
                                .getContainerProperties()
                                .setConsumerRebalanceListener(new ConsumerAwareRebalanceListener() {})),
                change(
                        "commit callback",
                        container -> container.getContainerProperties().setCommitCallback((offsets, failure) -> {})));
    }

    private static Arguments change(
            String reason, java.util.function.Consumer<ConcurrentMessageListenerContainer<?, ?>> customizer) {
        return Arguments.of(reason, customizer);
    }

    @ParameterizedTest
    @MethodSource("containersThatNeedSpring")
    void aContainerThatNeedsSpringStaysThere(
            String reason, java.util.function.Consumer<ConcurrentMessageListenerContainer<?, ?>> customizer) {
        withPlainListener().customizing(customizer).start();

        assertFellBack(reason);
    }

    @Test
    void retryTopicsStayOnSpring() {
        app.with(Retries.class).withBean(new ThreadPoolTaskScheduler()).start();

        assertThat(app.bean(KafkaListenerEndpointRegistry.class).getListenerContainers())
                .hasSizeGreaterThan(1)
                .allMatch(container -> Engine.of(container) == Engine.SPRING);
        assertThat(log).allMatch(line -> line.contains("retry topics"));
    }

    @Test
    void aPlainListenerRunsOnAckordWithItsOwnOptionsOverTheCommonOnes() {
        withPlainListener()
                .set("ackord.listener.ordering", "key")
                .set("ackord.listener.concurrency", 4)
                .set("ackord.listeners.subject.concurrency", 16)
                .set("ackord.listeners.subjcet.concurrency", 2)
                .startOn(Engine.ACKORD);

        assertThat(log)
                .containsExactly(
                        "INFO Listener subject runs on Ackord, because it needs nothing else: ordering key,"
                                + " concurrency 16.",
                        "WARN ackord.listeners.subjcet matches no listener. The ids are [subject].");
    }

    @Test
    void aFallbackThatCostsKeyOrderingIsAWarning() {
        app.with(TakesConsumer.class).set("ackord.listener.ordering", "key").start();

        assertThat(log).singleElement().asString().startsWith("WARN").contains("do not apply");
    }

    @Test
    void strictModeRefusesAFallback() {
        app.with(TakesConsumer.class).set("ackord.strict", true);

        assertThatThrownBy(app::start).hasMessageContaining("it takes the Consumer, and ackord.strict is on");
    }

    @Test
    void strictModeAcceptsAnEngineThatWasChosen() {
        app.with(TakesConsumer.class).set("ackord.strict", true).startOn(Engine.SPRING);
    }

    @Test
    void theStarterCanBeTurnedOff() {
        withPlainListener().set("ackord.enabled", false).start();

        assertThat(app.bean(KafkaListenerEndpointRegistry.class))
                .isExactlyInstanceOf(KafkaListenerEndpointRegistry.class);
        assertThat(Engine.of(app.container())).isEqualTo(Engine.SPRING);
    }

    @Test
    void aLateChangeThatNeedsSpringIsRefusedAtTheStart() {
        withPlainListener().startOn(Engine.ACKORD);
        app.container().getContainerProperties().setIdleEventInterval(1000L);

        assertThatThrownBy(app.container()::start).hasMessageContaining("because it asks for idle events");
    }

    @ParameterizedTest
    @CsvSource({"concurrency, 0, at least 1", "ordering, keys, keys"})
    void aBadOptionIsRefused(String option, String value, String message) {
        withPlainListener().set("ackord.listener." + option, value);

        assertThatThrownBy(app::start).rootCause().hasMessageContaining(message);
    }

    /** While another test's thread starts SLF4J, it hands out substitutes. */
    private static ch.qos.logback.classic.Logger logbackLogger() {
        return (ch.qos.logback.classic.Logger) Scene.await()
                .until(() -> LoggerFactory.getLogger(Engine.class), ch.qos.logback.classic.Logger.class::isInstance);
    }

    private App withPlainListener() {
        return app.withBean(new Scripted.Records(List.of()));
    }

    private void assertFellBack(String reason) {
        assertThat(app.container()).isExactlyInstanceOf(ConcurrentMessageListenerContainer.class);
        assertThat(log)
                .singleElement()
                .asString()
                .startsWith("INFO Listener subject runs on Spring's container, because")
                .contains(reason);
    }
}
