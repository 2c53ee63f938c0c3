package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Kafka Streams, exactly once. It passes the input's headers on by itself. */
public record Streams() implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(pass.topic(), Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .peek((key, value) -> pass.handle(value))
                .to(pass.outputTopic(), Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));
        Map<String, Object> settings = pass.producerSettings();
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, pass.group());
        settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Copy.COMMIT_INTERVAL.toMillis());
        KafkaStreams streams = new KafkaStreams(topology.build(), new StreamsConfig(settings));
        streams.start();
        return streams;
    }
}
