package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import io.confluent.parallelconsumer.ParallelConsumerOptions.CommitMode;

/** Confluent's Parallel Consumer from Kafka to Kafka, in order per key. */
public record ParallelTransactions(int concurrency) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        var processor = ParallelListener.subscribe(
                pass,
                ParallelListener.options(pass, concurrency)
                        .producer(Clients.producer(pass.transactionalSettings()))
                        .commitMode(CommitMode.PERIODIC_TRANSACTIONAL_PRODUCER));
        Copy copy = new Copy(pass);
        processor.pollAndProduce(context -> copy.of(context.getSingleConsumerRecord()));
        return processor::closeDontDrainFirst;
    }

    @Override
    public boolean needsOldClient() {
        return true;
    }
}
