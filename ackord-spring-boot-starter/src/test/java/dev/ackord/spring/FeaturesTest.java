package dev.ackord.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.Wait;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.annotation.KafkaHandler;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.KafkaListenerConfigurer;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistrar;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.MicrometerConsumerListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.support.micrometer.KafkaRecordReceiverContext;
import org.springframework.kafka.support.serializer.DeserializationException;
import org.springframework.kafka.support.serializer.ErrorHandlingDeserializer;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.Payload;
import org.springframework.util.Assert;
import org.springframework.util.backoff.FixedBackOff;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;

/** What applications use of Spring Kafka besides ack modes. Each test holds both engines to the same expectations. */
@ParameterizedClass
@EnumSource(Engine.class)
@Execution(ExecutionMode.CONCURRENT)
class FeaturesTest {
    private final Engine engine;

    @AutoClose
    private final Scene scene = new Scene(2);

    FeaturesTest(Engine engine) {
        this.engine = engine;
    }

    public record Order(@NotBlank String id, int quantity) {}

    class Orders implements KafkaListenerConfigurer {
        @Override
        public void configureKafkaListeners(KafkaListenerEndpointRegistrar registrar) {
            var validator = new LocalValidatorFactoryBean();
            validator.afterPropertiesSet();
            registrar.setValidator(validator);
        }

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", info = "about")
        void on(
                @Payload @Valid Order order,
                @Header(KafkaHeaders.RECEIVED_KEY) String key,
                @Header(KafkaHeaders.GROUP_ID) String group,
                @Header(KafkaHeaders.LISTENER_INFO) String info,
                @Header(KafkaHeaders.DELIVERY_ATTEMPT) int attempt) {
            scene.seen.add(order.id() + " " + key + " " + group.equals(scene.group) + " " + info + " " + attempt);
            Assert.state(attempt > order.quantity(), "Not yet");
        }
    }

    @Test
    void payloadsAreConvertedAndValidatedAndHeadersAreFilledIn() {
        scene.sendAll(List.of(
                scene.record(0, "k", "not json"),
                scene.record(0, "k", "{\"id\":\"\",\"quantity\":0}"),
                scene.record(0, "k", "{\"id\":\"o1\",\"quantity\":1}")));

        scene.app(new Orders())
                .withJson()
                .withErrorHandler()
                .customizing(container -> container.getContainerProperties().setDeliveryAttemptHeader(true))
                .startOn(engine);

        scene.awaitCommitted(3);
        assertThat(scene.seen).containsExactly("o1 k true about 1", "o1 k true about 2");
        assertThat(scene.deadValues()).containsExactly("not json", "{\"id\":\"\",\"quantity\":0}");
    }

    /** Gives numbers for digits, a mutable builder for "edit", text otherwise, and fails on "garbage". */
    public static class Mixed implements Deserializer<Object> {
        @Override
        @SuppressWarnings("UnnecessaryStringBuilder")
        public Object deserialize(String topic, byte[] data) {
            String text = new String(data, UTF_8);
            Assert.isTrue(!text.equals("garbage"), "Unreadable");
            return text.matches("\\d+") ? Integer.valueOf(text) : text.equals("edit") ? new StringBuilder(text) : text;
        }
    }

    @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
    class ByType {
        @KafkaHandler
        void on(Integer number) {
            scene.seen.add("number " + number);
        }

        @KafkaHandler
        void on(StringBuilder mutable) {
            scene.seen.add(mutable.append("ed").toString());
            Assert.state(Collections.frequency(scene.seen, mutable.toString()) > 1, "Once more");
        }

        @KafkaHandler(isDefault = true)
        void onOther(Object other) {
            scene.seen.add("other " + other);
        }
    }

    @Test
    void handlersAreChosenByTypeAndARetryGetsAFreshPayload() {
        scene.send("7", "edit", "text");

        scene.app(new ByType())
                .set("spring.kafka.consumer.value-deserializer", Mixed.class.getName())
                .withErrorHandler()
                .startOn(engine);

        scene.awaitCommitted(3);
        assertThat(scene.seen).containsExactly("number 7", "edited", "edited", "other text");
    }

    @Test
    void whatAnErrorHandlingDeserializerCaughtGoesToTheRecovererAndNotTheListener() {
        scene.send("garbage", "7");
        List<Throwable> recovered = new CopyOnWriteArrayList<>();

        errorHandlingApp()
                .withBean(new DefaultErrorHandler((record, failure) -> recovered.add(failure.getCause())))
                .startOn(engine);

        scene.awaitCommitted(2);
        assertThat(scene.seen).containsExactly("number 7");
        assertThat(recovered)
                .singleElement()
                .isInstanceOfSatisfying(
                        DeserializationException.class,
                        failure -> assertThat(failure.getData()).asString(UTF_8).isEqualTo("garbage"));
    }

    @Test
    void withNoErrorHandlerAnUnreadableRecordIsDeadLetteredOnAckordAndDroppedOnSpring() {
        scene.send("garbage", "7");

        errorHandlingApp().startOn(engine);

        scene.awaitCommitted(2);
        assertThat(scene.seen).containsExactly("number 7");
        assertThat(scene.deadValues()).isEqualTo(engine == Engine.ACKORD ? List.of("garbage") : List.of());
    }

    private App errorHandlingApp() {
        return scene.app(new ByType())
                .set("spring.kafka.consumer.value-deserializer", ErrorHandlingDeserializer.class.getName())
                .set(
                        "spring.kafka.consumer.properties.spring.deserializer.value.delegate.class",
                        Mixed.class.getName());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFilterKeepsRecordsFromTheListener(boolean batch) {
        scene.send("a", "unwanted", "z");
        RecordFilterStrategy<Object, Object> filter = record -> record.value().equals("unwanted");

        scene.app(Scripted.of(batch, ContainerProperties.AckMode.MANUAL, scene.seen))
                .set("spring.kafka.listener.ack-mode", "manual")
                .withBean("filter", RecordFilterStrategy.class, () -> filter)
                .startOn(engine);

        scene.awaitCommitted(3);
        assertThat(String.join(" ", scene.seen)).isEqualTo("a z");
    }

    class OnOwnFactory {
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topicPattern = "${topic}", containerFactory = "own")
        void on(ConsumerRecords<String, Object> records) {
            records.forEach(record -> scene.seen.add(record.value().getClass().getSimpleName()));
        }
    }

    @Test
    void anApplicationsOwnFactoryKeepsItsDeserializers() {
        scene.send("7", "text");
        Map<String, Object> settings = scene.cluster.clientSettings();
        settings.putAll(Map.of("group.id", scene.group, "auto.offset.reset", "earliest"));
        var factory = new ConcurrentKafkaListenerContainerFactory<String, Object>();
        factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(settings, new StringDeserializer(), new Mixed()));
        factory.setBatchListener(true);

        scene.app(new OnOwnFactory())
                .withBean("own", ConcurrentKafkaListenerContainerFactory.class, () -> factory)
                .startOn(engine);

        scene.awaitCommitted(2);
        assertThat(scene.seen).containsExactly("Integer", "String");
    }

    @Test
    void aNewGroupStartsAtTheEndAndReadsUncommittedRecords() {
        scene.send("old");
        scene.app(new Scripted.Records(scene.seen))
                .unset("spring.kafka.consumer.auto-offset-reset")
                .startOn(engine);
        scene.awaitCommitted(1);

        Map<String, Object> settings = scene.cluster.clientSettings();
        settings.put("transactional.id", scene.group);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Wait.forResult("a send", producer.send(scene.record(0, "k", "uncommitted")));
            scene.awaitSeen("uncommitted");
            producer.abortTransaction();
        }

        assertThat(scene.seen).containsExactly("uncommitted");
    }

    @Test
    void concurrencyCountsConsumers() {
        App app = scene.app(new Scripted.Records(scene.seen))
                .set("spring.kafka.listener.concurrency", 2)
                .set("spring.kafka.consumer.client-id", scene.group)
                .set("spring.kafka.consumer.properties.group.instance.id", "host")
                .startOn(engine);

        Scene.await()
                .untilAsserted(() -> assertThat(app.container().getAssignmentsByClientId())
                        .containsOnlyKeys(scene.group + "-0", scene.group + "-1")
                        .allSatisfy(
                                (client, partitions) -> assertThat(partitions).hasSize(1)));

        var groups = scene.cluster.admin().describeConsumerGroups(List.of(scene.group));
        assertThat(Wait.forResult("the group", groups.all()).get(scene.group).members())
                .extracting(member -> member.groupInstanceId().orElseThrow())
                .containsExactlyInAnyOrder("host-0", "host-1");
        assertThat(app.container().metrics()).containsOnlyKeys(scene.group + "-0", scene.group + "-1");
    }

    @Test
    void theRegistryStartsPausesAndStopsAListener() {
        scene.send("a");
        App app = scene.app(new Scripted.Records(scene.seen))
                .set("spring.kafka.listener.auto-startup", false)
                .startOn(engine);
        MessageListenerContainer container = app.container();
        assertThat(container.isRunning()).isFalse();

        container.start();
        scene.awaitCommitted(1);
        container.pause();
        Scene.await().until(container::isContainerPaused);
        scene.send("b");
        Scene.await().during(Scene.A_WHILE).until(() -> scene.seen.size() == 1);
        container.resume();
        scene.awaitCommitted(2);

        container.stop();
        assertThat(container.isRunning()).isFalse();
        assertThat(container.isInExpectedState()).isTrue();
        scene.send("c");
        container.start();
        scene.awaitCommitted(3);
        assertThat(scene.seen).containsExactly("a", "b", "c");
    }

    @Test
    void onePartitionCanBePaused() {
        App app = scene.app(new Scripted.Records(scene.seen)).startOn(engine);
        scene.awaitAssigned(app, 2);
        var first = new TopicPartition(scene.topic, 0);

        app.container().pausePartition(first);
        Scene.await().until(() -> app.container().isPartitionPaused(first));
        scene.sendAll(List.of(scene.record(0, "k", "held"), scene.record(1, "k", "free")));

        Scene.await().during(Scene.A_WHILE).until(() -> scene.seen.equals(List.of("free")));
        Scene.await().until(() -> scene.committed(1) == 1);
        app.container().resumePartition(first);
        scene.awaitCommitted(1);
        assertThat(scene.seen).containsExactly("free", "held");
    }

    class Slow {
        final CountDownLatch mayEnd = new CountDownLatch(1);

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) throws InterruptedException {
            scene.seen.add(value);
            if (value.equals("error")) {
                throw new LinkageError("Broken");
            }
            mayEnd.await();
        }
    }

    @Test
    void aShutdownWaitsForTheRunningRecordAndCommitsIt() {
        scene.send("a");
        Slow listener = new Slow();
        App app = scene.app(listener).startOn(engine);
        MessageListenerContainer container = app.container();
        scene.awaitSeen("a");

        CompletableFuture<Void> closed = CompletableFuture.runAsync(app::close, work -> new Thread(work).start());
        Scene.await().during(Scene.A_WHILE).until(() -> !container.isRunning() && !closed.isDone());
        listener.mayEnd.countDown();
        closed.join();

        assertThat(scene.committed()).isEqualTo(1);
    }

    @Test
    void anErrorStopsTheContainerAndItsRecordStays() {
        scene.send("error");

        App app = scene.app(new Slow()).startOn(engine);

        Scene.await().until(() -> !app.container().isRunning());
        assertThat(app.container().isInExpectedState()).isFalse();
        assertThat(scene.committed()).isLessThan(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStopDuringABackOffNeitherRecoversNorCommitsTheRecord(boolean batch) {
        scene.send("a", "poison");
        List<Object> recovered = new CopyOnWriteArrayList<>();
        CountDownLatch failed = new CountDownLatch(1);
        var handler = new DefaultErrorHandler((record, failure) -> recovered.add(record), new FixedBackOff(600_000, 1));
        handler.setRetryListeners((record, failure, attempt) -> failed.countDown());
        App app = scene.app(Scripted.of(batch, ContainerProperties.AckMode.BATCH, scene.seen))
                .withBean(handler)
                .startOn(engine);
        Scene.await().until(() -> failed.getCount() == 0);

        app.close();

        assertThat(recovered).isEmpty();
        scene.awaitCommitted(1);
    }

    @Test
    void springsTimerCountsCalls() {
        scene.send("a", "flaky");
        var meters = new SimpleMeterRegistry();

        scene.app(new Scripted.Records(scene.seen)).withBean(meters).startOn(engine);

        scene.awaitCommitted(2);
        var timers = meters.get("spring.kafka.listener")
                .tag("name", App.LISTENER + "-0")
                .timers();
        assertThat(timers)
                .extracting(timer -> timer.getId().getTag("exception") + " " + timer.count())
                .containsExactlyInAnyOrder("none 2", "IllegalStateException 1");
    }

    @Test
    void theConsumerFactorysListenersSeeTheConsumer() {
        var meters = new SimpleMeterRegistry();
        App app = scene.app(new Scripted.Records(scene.seen))
                .set("spring.kafka.listener.auto-startup", false)
                .startOn(engine);
        DefaultKafkaConsumerFactory<?, ?> factory = app.bean(DefaultKafkaConsumerFactory.class);
        factory.addListener(new MicrometerConsumerListener<>(meters));

        app.container().start();

        Scene.await()
                .until(() -> meters.find("kafka.consumer.coordinator.assigned.partitions")
                                .gauge()
                        != null);
        app.close();
        Scene.await().until(() -> meters.getMeters().isEmpty());
    }

    class Observed {
        final ObservationRegistry registry = ObservationRegistry.create();

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            scene.seen.add("in " + registry.getCurrentObservation().getContext().getName());
            Assert.state(scene.seen.size() > 1, value);
        }
    }

    @Test
    void eachCallIsObserved() {
        scene.send("a");
        Observed listener = new Observed();
        listener.registry.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return context instanceof KafkaRecordReceiverContext;
            }

            @Override
            public void onStop(Observation.Context context) {
                scene.seen.add(context.getLowCardinalityKeyValue("spring.kafka.listener.id")
                                .getValue() + " " + context.getError());
            }
        });

        scene.app(listener)
                .withBean("observations", ObservationRegistry.class, () -> listener.registry)
                .set("spring.kafka.listener.observation-enabled", true)
                .startOn(engine);

        scene.awaitCommitted(1);
        assertThat(scene.seen)
                .containsExactly(
                        "in spring.kafka.listener",
                        "subject-0 java.lang.IllegalStateException: a",
                        "in spring.kafka.listener",
                        "subject-0 null");
    }
}
