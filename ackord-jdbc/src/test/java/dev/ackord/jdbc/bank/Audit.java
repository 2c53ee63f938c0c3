package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.DatabaseContract.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.jdbc.bank.Instance.Service;
import dev.ackord.jdbc.bank.Transfer.Twist;
import dev.ackord.testkit.KafkaCluster;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Judges a bank by what its customers asked for. It shares no logic with the services or with Ackord. */
record Audit(Bank bank, List<Transfer> transfers) {
    /** Throws if anything was lost, applied twice or out of order, and otherwise says what was checked. */
    String check() throws SQLException {
        awaitQuiet();
        checkAccounts();
        int movements = checkTopics(bank.kafka);
        bank.requireAllAlive();
        return "%d transfers, %d movements, all accounts exact and in order".formatted(transfers.size(), movements);
    }

    /** Waits for each stage in turn to have nothing left, so that a late repeat cannot escape the checks. */
    private void awaitQuiet() {
        await().alias("the tellers").ignoreExceptions().until(() -> bank.tellers.count("request WHERE done = 0") == 0);
        await().alias("the relay").ignoreExceptions().until(() -> bank.tellers.count("ackord_outbox") == 0);
        awaitCaughtUp(bank.kafka, Service.ENRICHER, Instance.MOVEMENTS);
        awaitCaughtUp(bank.kafka, Service.BOOKKEEPER, Instance.ENRICHED);
    }

    private static void awaitCaughtUp(KafkaCluster kafka, Service group, String topic) {
        await().alias(group.name())
                .pollInterval(Duration.ofMillis(200))
                .ignoreExceptions()
                .until(() -> kafka.endOffsets(topic).entrySet().stream()
                        .allMatch(end -> kafka.committedOffset(
                                        group.name(), topic, end.getKey().partition())
                                >= end.getValue()));
    }

    private void checkAccounts() throws SQLException {
        List<List<Long>> amounts = IntStream.range(0, Transfer.ACCOUNTS)
                .<List<Long>>mapToObj(account -> new ArrayList<>())
                .toList();
        for (Transfer transfer : transfers) {
            if (transfer.twist() != Twist.DECLINED) {
                amounts.get(transfer.from()).add(-transfer.amount());
                amounts.get(transfer.to()).add(transfer.amount());
            }
        }
        for (int account = 0; account < Transfer.ACCOUNTS; account++) {
            List<Long> expected = amounts.get(account);
            List<String[]> entries =
                    bank.books.column("SELECT event FROM entry WHERE account = " + account + " ORDER BY seq").stream()
                            .map(event -> ((String) event).split(",", -1))
                            .toList();
            assertThat(entries.stream().map(entry -> entry[0] + entry[2]).toList())
                    .as("versions of account %d", account)
                    .isEqualTo(IntStream.rangeClosed(1, expected.size())
                            .mapToObj(version -> version + "EUR")
                            .toList());
            assertThat(entries.stream()
                            .map(entry -> Long.parseLong(entry[1]))
                            .sorted()
                            .toList())
                    .isEqualTo(expected.stream().sorted().toList());
        }
        List<Long> balances = amounts.stream()
                .map(list -> list.stream().mapToLong(Long::longValue).sum())
                .toList();
        assertThat(bank.tellers.column("SELECT balance FROM account ORDER BY id"))
                .isEqualTo(balances);
        assertThat(bank.books.column("SELECT balance FROM account ORDER BY id")).isEqualTo(balances);
    }

    private int checkTopics(KafkaCluster kafka) {
        List<String> movements = values(kafka, Instance.MOVEMENTS);
        List<String> enriched = values(kafka, Instance.ENRICHED);
        List<String> unenriched = values(kafka, Instance.MOVEMENTS + "-dlt");
        assertThat(Set.copyOf(unenriched)).isEqualTo(planted(Twist.ENRICHER_POISON, Instance.ENRICHER_POISON + "%d"));
        assertThat(Set.copyOf(values(kafka, Instance.ENRICHED + "-dlt")))
                .isEqualTo(planted(Twist.BOOKKEEPER_POISON, Instance.BOOKKEEPER_POISON + "%d,EUR"));
        // The inbox would hide a repeat that the Kafka transaction let through.
        assertThat(enriched.size() + unenriched.size())
                .as("the enricher's outputs")
                .isEqualTo(movements.size());
        return movements.size();
    }

    private static List<String> values(KafkaCluster kafka, String topic) {
        return kafka.read(topic).stream().map(ConsumerRecord::value).toList();
    }

    private Set<String> planted(Twist twist, String format) {
        return transfers.stream()
                .filter(transfer -> transfer.twist() == twist)
                .map(transfer -> format.formatted(transfer.id()))
                .collect(Collectors.toSet());
    }
}
