package dev.ackord.lab;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A plain transactional producer. The ledger counts a record as acknowledged when its transaction has committed. */
public final class Transactions {
    private final Run run;
    private final KafkaProducer<String, String> producer;

    public Transactions(Run run) {
        this.run = run;
        Map<String, Object> settings = run.producerConfig().originals();
        settings.put("transactional.id", run.topicName());
        producer = new KafkaProducer<>(settings);
        run.atEnd(() -> producer.close(Duration.ZERO));
        producer.initTransactions();
    }

    public void commit(int count) {
        Map<String, Callback> written = write(count);
        producer.commitTransaction();
        written.values().forEach(entry -> entry.onCompletion(null, null));
        run.say("A transaction writes " + count + " records and commits.");
    }

    public void abort(int count) {
        Map<String, Callback> written = write(count);
        producer.abortTransaction();
        written.keySet().forEach(run.recorder().ledger()::failed);
        run.tell(Event.Kind.FAULT, "A transaction writes " + count + " records and aborts.");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    private Map<String, Callback> write(int count) {
        Map<String, Callback> written = new LinkedHashMap<>();
        producer.beginTransaction();
        for (int index = 0; index < count; index++) {
            String id = run.recorder().nextId();
            written.put(id, run.recorder().sending(id, Sender.ONE_ORDER));
            producer.send(new ProducerRecord<>(run.topicName(), Sender.ONE_ORDER, id));
        }
        // An abort would otherwise discard the records before they left the producer.
        producer.flush();
        return written;
    }
}
