package dev.ackord.lab;

import dev.ackord.testkit.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A run's producer. Records are numbered from 1, and every send goes through the ledger. */
public final class Sender {
    /** Records that share this key are expected in order. Of three partitions it belongs to the one that stories watch. */
    static final String ONE_ORDER = "order-2";

    private final Run run;
    private final Outlet outlet;
    private final List<Optional<Exception>> answers = new ArrayList<>();
    private int started;

    Sender(Run run, Outlet outlet) {
        this.run = run;
        this.outlet = outlet;
    }

    /** Sends events of one order, and waits for the outcome. */
    public void send(int count) {
        send(count, index -> ONE_ORDER);
    }

    /** Sends each record under the key for its index, and waits for the outcome. */
    public void send(int count, IntFunction<String> keys) {
        for (int index = 0; index < count; index++) {
            dispatch(run.recorder().nextId(), keys.apply(index), keys.apply(index));
        }
        awaitAnswers();
    }

    /** As {@link #send(int, IntFunction)}, but only the ledger is told which order a record belongs to. */
    public void sendWithoutKeys(int count, IntFunction<String> orders) {
        for (int index = 0; index < count; index++) {
            dispatch(run.recorder().nextId(), orders.apply(index), null);
        }
        awaitAnswers();
    }

    /** Sends events of one order, and does not wait. */
    public void start(int count) {
        run.say(
                count == 1
                        ? "The producer sends record " + run.recorder().nextId() + "."
                        : "The producer sends " + count + " records.");
        for (int index = 0; index < count; index++) {
            dispatch(run.recorder().nextId(), ONE_ORDER, ONE_ORDER);
        }
    }

    /** Sends an earlier event again, under the same event id, and waits for the outcome. */
    public void resend(String id) {
        run.say("The application sends record " + id + " again.");
        dispatch(id, ONE_ORDER, ONE_ORDER);
        awaitAnswers();
    }

    /** Waits until every send so far has succeeded or failed. */
    public void awaitAnswers() {
        Wait.until("the producer's answers", this::isAnswered);
        tellAnswers();
        if (run.recorder().ledger().verdict().acknowledged() == 0) {
            throw new Run.NothingAcknowledged();
        }
    }

    public synchronized boolean isAnswered() {
        return answers.size() == started;
    }

    /** Whether success is reported before any broker has answered. */
    public boolean isFireAndForget() {
        return acks().equals("0");
    }

    /** Whether success is reported only when the whole ISR has the record. */
    public boolean waitsForReplicas() {
        return acks().equals("-1");
    }

    private String acks() {
        return run.producerConfig().getString("acks");
    }

    private void dispatch(String id, String order, @Nullable String key) {
        Callback entry = run.recorder().sending(id, order);
        synchronized (this) {
            started++;
        }
        outlet.send(new ProducerRecord<>(run.topicName(), key, id), (metadata, error) -> {
            entry.onCompletion(metadata, error);
            synchronized (this) {
                answers.add(Optional.ofNullable(error));
            }
        });
    }

    private void tellAnswers() {
        int sent;
        List<Exception> errors;
        synchronized (this) {
            sent = started;
            errors = answers.stream().flatMap(Optional::stream).toList();
            answers.clear();
            started = 0;
        }
        if (!errors.isEmpty()) {
            run.say("The producer reports " + errors.get(0).getClass().getSimpleName() + " for "
                    + Words.count(errors.size(), "record") + (errors.size() < sent ? " of " + sent + "." : "."));
        } else if (sent > 0) {
            run.say("The producer reports success for " + Words.count(sent, "record") + ".");
        }
    }
}
