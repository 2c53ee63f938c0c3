package dev.ackord.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.AckordException;
import dev.ackord.EventIds;
import dev.ackord.internal.Clients;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.SliceHandler;
import dev.ackord.listen.Transformer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;

/** Runs a transformer and leaves its serialized outputs with the task, for the transaction that commits it. */
public final class TransformHandler<K, V, K2, V2> implements SliceHandler<K, V> {
    /** Derived ids grow with each step of a pipeline; beyond this length they are hashed. */
    private static final int LONGEST_ID = 100;

    private final Clients clients;
    private final Serializer<K2> keys;
    private final Serializer<V2> values;
    private final Transformer<K, V, K2, V2> transformer;
    private final Map<String, Integer> partitionsOfCheckedTopics = new ConcurrentHashMap<>();
    private final Map<String, FutureTask<Integer>> lookUps = new ConcurrentHashMap<>();
    private final Map<String, String> stepByInputTopic = new ConcurrentHashMap<>();

    public TransformHandler(
            Clients clients, Serializer<K2> keys, Serializer<V2> values, Transformer<K, V, K2, V2> transformer) {
        this.clients = clients;
        this.keys = keys;
        this.values = values;
        this.transformer = transformer;
    }

    @Override
    public Form form() {
        return Form.RECORD;
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        ConsumerRecord<K, V> input = records.get(0);
        String inputId = EventIds.of(input.headers());
        List<ProducerRecord<K2, V2>> outputs = transformer.transform(input);
        List<ProducerRecord<byte[], byte[]>> serialized = new ArrayList<>(outputs.size());
        for (ProducerRecord<K2, V2> output : outputs) {
            String id = inputId == null
                    ? EventIds.fresh()
                    : derivedId(inputId, step(delivery.group(), input.topic()), serialized.size());
            serialized.add(serialize(output, id));
        }
        ((Call) delivery).firstTask().setOutputs(serialized);
    }

    /** The same for a resent input, so that an inbox further down still knows the repeat. */
    private static String derivedId(String inputId, String step, int index) {
        String id = inputId + "/" + step + "." + index;
        return id.length() <= LONGEST_ID
                ? id
                : UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
    }

    /** Keeps apart the outputs that different groups, or different topics, derive from one id. */
    private String step(String group, String topic) {
        String step = stepByInputTopic.get(topic);
        if (step == null) {
            UUID hash = UUID.nameUUIDFromBytes((topic + "/" + group).getBytes(UTF_8));
            step = HexFormat.of().toHexDigits(hash.getLeastSignificantBits(), 12);
            stepByInputTopic.put(topic, step);
        }
        return step;
    }

    private ProducerRecord<byte[], byte[]> serialize(ProducerRecord<K2, V2> output, String eventId) throws Exception {
        String topic = output.topic();
        check(topic, output.partition() == null ? 0 : output.partition());
        Headers headers = new RecordHeaders(output.headers());
        EventIds.stamp(headers, eventId);
        clients.telemetry().inject(topic, headers);
        byte[] key = keys.serialize(topic, headers, output.key());
        byte[] value = values.serialize(topic, headers, output.value());
        return new ProducerRecord<>(topic, output.partition(), output.timestamp(), key, value, headers);
    }

    /** Here a bad address holds up one lane. In the transaction it would hold up all. */
    private void check(String topic, int partition) throws Exception {
        if (partition < partitionsOfCheckedTopics.getOrDefault(topic, 0)) {
            return;
        }
        int partitions = lookUp(topic);
        if (partition >= partitions) {
            throw new AckordException(
                    "An output names partition " + partition + ", but " + topic + " has " + partitions);
        }
    }

    /** Workers that need one topic at once share one look-up. A thousand separate ones take seconds. */
    private int lookUp(String topic) throws Exception {
        FutureTask<Integer> lookUp = lookUps.computeIfAbsent(topic, unused -> new FutureTask<>(() -> inspect(topic)));
        try {
            // Does nothing if another worker has begun it.
            lookUp.run();
            return lookUp.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } finally {
            lookUps.remove(topic, lookUp);
        }
    }

    private int inspect(String topic) {
        clients.topics().requireDurable(topic);
        int partitions = clients.topics().existing(topic).partitions().size();
        partitionsOfCheckedTopics.put(topic, partitions);
        return partitions;
    }
}
