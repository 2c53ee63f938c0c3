package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Commit;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Commits offsets through the consumer. */
record PlainCommitter(Consumer<?, ?> consumer) implements Committer {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @Override
    public void commit(Commit commit) {
        Wakeups.runDespite(() -> consumer.commitSync(commit.offsets(), TIMEOUT));
    }

    @Override
    public Runnable send(Commit commit) {
        Answer answer = new Answer();
        Wakeups.runDespite(() -> consumer.commitAsync(commit.offsets(), answer));
        return () -> {
            if (!answer.came) {
                // This sends nothing, but waits for the commits before it and runs their callbacks.
                Wakeups.runDespite(() -> consumer.commitSync(Map.of(), TIMEOUT));
            }
            answer.throwUnlessConfirmed();
        };
    }

    private static final class Answer implements OffsetCommitCallback {
        private boolean came;
        private @Nullable Exception failure;

        @Override
        public void onComplete(Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable Exception failure) {
            this.came = true;
            this.failure = failure;
        }

        void throwUnlessConfirmed() {
            if (!came) {
                throw new TimeoutException("The commit has had no answer");
            }
            if (failure != null) {
                throw new KafkaException(failure);
            }
        }
    }
}
