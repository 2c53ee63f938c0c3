package dev.ackord.listen;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Gives the handlers that applications write the shape that a listener runs. */
final class Handlers {
    private Handlers() {}

    static <K, V> SliceHandler<K, V> ofRecords(RecordHandler<K, V> handler) {
        return new Adapter<>(SliceHandler.Form.RECORD, false, (records, unused) -> handler.handle(records.get(0)));
    }

    static <K, V> SliceHandler<K, V> ofManualRecords(RecordHandler.Manual<K, V> handler) {
        return new Adapter<>(SliceHandler.Form.RECORD, true, (records, ack) -> handler.handle(records.get(0), ack));
    }

    static <K, V> SliceHandler<K, V> ofBatches(BatchHandler<K, V> handler) {
        return new Adapter<>(SliceHandler.Form.BATCH, false, (records, unused) -> handler.handle(records));
    }

    static <K, V> SliceHandler<K, V> ofManualBatches(BatchHandler.Manual<K, V> handler) {
        return new Adapter<>(SliceHandler.Form.BATCH, true, handler);
    }

    private record Adapter<K, V>(Form form, boolean acknowledges, BatchHandler.Manual<K, V> body)
            implements SliceHandler<K, V> {
        @Override
        public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
            body.handle(records, delivery);
        }
    }
}
