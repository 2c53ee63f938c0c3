package dev.ackord.outbox;

import dev.ackord.Ackord;
import dev.ackord.jdbc.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** A relay that stops before its third send until it reads a line, so that a test can freeze it just there. */
public final class RelayProcess implements ProducerInterceptor<byte[], byte[]> {
    static final Duration LEASE = Duration.ofSeconds(1);
    private static final AtomicInteger SENDS = new AtomicInteger();

    public static void main(String[] arguments) {
        Ackord ackord = Ackord.connect(Map.of(
                "bootstrap.servers", arguments[0], "producer.interceptor.classes", RelayProcess.class.getName()));
        Relay.builder(ackord, TestDatabase.poolOn(arguments[1])).lease(LEASE).start();
    }

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        if (SENDS.incrementAndGet() == 3) {
            System.out.println("holding");
            try {
                System.in.read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

    @Override
    public void close() {
        System.out.println("gave up its producer");
    }

    @Override
    public void configure(Map<String, ?> settings) {}
}
