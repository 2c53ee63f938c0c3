package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import io.confluent.parallelconsumer.ParallelConsumerOptions;
import io.confluent.parallelconsumer.ParallelConsumerOptions.CommitMode;
import io.confluent.parallelconsumer.ParallelConsumerOptions.ParallelConsumerOptionsBuilder;
import io.confluent.parallelconsumer.ParallelConsumerOptions.ProcessingOrder;
import io.confluent.parallelconsumer.ParallelStreamProcessor;
import java.util.List;

/** Confluent's Parallel Consumer. It commits by time, so a crash repeats more than Ackord's does. */
public record ParallelListener(int concurrency, ProcessingOrder order) implements Contender {
    public ParallelListener(int concurrency) {
        this(concurrency, ProcessingOrder.KEY);
    }

    @Override
    public AutoCloseable start(Pass pass) {
        var processor = subscribe(
                pass, options(pass, concurrency).ordering(order).commitMode(CommitMode.PERIODIC_CONSUMER_ASYNCHRONOUS));
        processor.poll(context -> pass.handle(context.value()));
        return processor::closeDontDrainFirst;
    }

    @Override
    public boolean needsOldClient() {
        return true;
    }

    static ParallelConsumerOptionsBuilder<byte[], byte[]> options(Pass pass, int concurrency) {
        return ParallelConsumerOptions.<byte[], byte[]>builder()
                .consumer(Clients.consumer(pass))
                .ordering(ProcessingOrder.KEY)
                .maxConcurrency(concurrency)
                .commitInterval(Copy.COMMIT_INTERVAL);
    }

    static ParallelStreamProcessor<byte[], byte[]> subscribe(
            Pass pass, ParallelConsumerOptionsBuilder<byte[], byte[]> options) {
        var processor = ParallelStreamProcessor.createEosStreamProcessor(options.build());
        processor.subscribe(List.of(pass.topic()));
        return processor;
    }
}
