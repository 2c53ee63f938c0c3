package dev.ackord.lab;

import dev.ackord.Ackord;
import dev.ackord.publish.Publisher;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A plain producer or Ackord's publisher. A record's value is its event id. */
sealed interface Outlet {
    String EVENT_ID = "eventId";

    static Outlet open(boolean useAckord, Map<String, Object> settings) {
        if (!useAckord) {
            return new Plain(new KafkaProducer<>(settings));
        }
        Ackord ackord = Ackord.connect(settings);
        return new Safe(ackord, ackord.publisher(new StringSerializer(), new StringSerializer()));
    }

    void send(ProducerRecord<String, String> record, Callback outcome);

    void close();

    /** The outlet of the risky and custom runs. */
    record Plain(KafkaProducer<String, String> producer) implements Outlet {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
        public void send(ProducerRecord<String, String> record, Callback outcome) {
            producer.send(record, outcome);
        }

        @Override
        public void close() {
            producer.close(Duration.ZERO);
        }
    }

    /** The outlet of the safe runs. */
    record Safe(Ackord ackord, Publisher<String, String> publisher) implements Outlet {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
        public void send(ProducerRecord<String, String> record, Callback outcome) {
            publisher
                    .send(record, record.value())
                    .whenComplete((metadata, error) -> outcome.onCompletion(metadata, (Exception) error));
        }

        @Override
        public void close() {
            ackord.close();
        }
    }
}
