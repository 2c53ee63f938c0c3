package dev.ackord.cli.lag;

import static dev.ackord.cli.kafka.Cluster.unless;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.lag.Cause.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;

/** Names the transactions that partitions wait for. */
final class OpenTransactions {
    private static final String UNKNOWN =
            "The id and age of an open transaction need Describe on its transactional id.";

    private OpenTransactions() {}

    private record Transaction(String id, long startMillis, Duration timeout, Set<TopicPartition> partitions) {}

    /** One cause for each transaction. Adds to {@code unchecked} if one cannot be named. */
    static List<Cause> blame(Cluster cluster, List<Progress> waiting, Set<String> unchecked) {
        if (waiting.isEmpty()) {
            return List.of();
        }
        List<Transaction> open = oldestFirst(cluster.admin());
        Map<Optional<Transaction>, List<Progress>> byTransaction = new LinkedHashMap<>();
        for (Progress progress : waiting) {
            Optional<Transaction> oldest = open.stream()
                    .filter(transaction -> transaction.partitions().contains(progress.partition()))
                    .findFirst();
            byTransaction.computeIfAbsent(oldest, none -> new ArrayList<>()).add(progress);
        }
        if (byTransaction.containsKey(Optional.empty())) {
            unchecked.add(UNKNOWN);
        }
        return byTransaction.entrySet().stream()
                .map(entry -> cause(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Cause cause(Optional<Transaction> transaction, List<Progress> waiting) {
        String culprit = transaction
                .map(known -> "Transaction '" + known.id() + "' has been open for "
                        + Durations.format(
                                Duration.ofMillis(Math.max(0, System.currentTimeMillis() - known.startMillis()))))
                .orElse("A transaction stayed open throughout the sample");
        String held = Cause.some(waiting.stream()
                .map(progress ->
                        Text.count(progress.after().end() - progress.after().stableEnd(), "record") + " of "
                                + progress.partition() + " from offset "
                                + progress.after().stableEnd())
                .toList());
        String next = transaction
                .map(known -> "Make its producer commit or abort. The brokers abort it when it is "
                        + Durations.format(known.timeout()) + " old.")
                .orElse("Look for it with kafka-transactions.sh list, and then find-hanging.");
        return Cause.of(
                Kind.OPEN_TRANSACTION,
                Progress.partitions(waiting),
                culprit + ". It hides " + held + " from read_committed consumers.",
                next);
    }

    /** Brokers list only the transactions that one may describe. */
    private static List<Transaction> oldestFirst(Admin admin) {
        ListTransactionsOptions ongoing = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
        List<String> ids = unless(
                        ApiException.class, admin.listTransactions(ongoing).all())
                .orElse(List.of())
                .stream()
                .map(TransactionListing::transactionalId)
                .toList();
        var descriptions = admin.describeTransactions(ids);
        List<Transaction> open = new ArrayList<>();
        for (String id : ids) {
            Optional<TransactionDescription> described = unless(ApiException.class, descriptions.description(id));
            described.ifPresent(found -> found.transactionStartTimeMs()
                    .ifPresent(start -> open.add(new Transaction(
                            id, start, Duration.ofMillis(found.transactionTimeoutMs()), found.topicPartitions()))));
        }
        open.sort(Comparator.comparingLong(Transaction::startMillis));
        return open;
    }
}
