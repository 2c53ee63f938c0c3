package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.DatabaseContract.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.jdbc.bank.Instance.Service;
import dev.ackord.jdbc.bank.Transfer.Twist;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Money moves through the outbox, a Kafka transaction and the inbox while everything around it is killed. A round has
 * every fault once, in an order and at moments that {@code -Dbank.seed} decides. Rounds repeat for {@code
 * -Dbank.seconds}.
 */
abstract class BankContract {
    private static final long SEED = Long.getLong("bank.seed", 1);
    private static final Duration DURATION = Duration.ofSeconds(Long.getLong("bank.seconds", 0));

    private record Fault(String name, Runnable action) {}

    private final DatabaseKind kind;

    BankContract(DatabaseKind kind) {
        this.kind = kind;
    }

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS) // Each wait has a limit of its own.
    void everyAccountEndsExactAndInOrder() throws Exception {
        try (Bank bank = new Bank(kind)) {
            bank.open();
            List<Transfer> transfers = runFaults(bank);
            awaitQuiet(bank);
            checkAccounts(bank, transfers);
            checkTopics(bank.kafka, transfers);
            bank.requireAllAlive();
        }
    }

    private static List<Transfer> runFaults(Bank bank) {
        Random random = new Random(SEED);
        Customers customers = new Customers(bank.tellers, SEED);
        try (customers) {
            await().until(() -> bank.books.count("entry") > 0);
            long start = System.nanoTime();
            do {
                List<Fault> round = faults(bank, customers, random);
                Collections.shuffle(round, random);
                for (Fault fault : round) {
                    customers.awaitMore(10 + random.nextInt(80));
                    System.out.printf(
                            "seed %d, %d s: %s%n",
                            SEED, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start), fault.name());
                    fault.action().run();
                }
            } while (System.nanoTime() - start < DURATION.toNanos());
        }
        return customers.requested();
    }

    private static List<Fault> faults(Bank bank, Customers customers, Random random) {
        List<Fault> faults = new ArrayList<>();
        for (Service service : Service.values()) {
            faults.add(new Fault("kill a " + service, () -> bank.killInstance(service, random)));
        }
        for (Service service : List.of(Service.ENRICHER, Service.BOOKKEEPER)) {
            faults.add(new Fault(
                    "freeze a " + service, () -> bank.freezeListener(service, random, () -> customers.awaitMore(50))));
        }
        faults.add(new Fault("freeze a TELLER", () -> bank.freezeTeller(random, () -> customers.awaitMore(250))));
        faults.add(new Fault("kill a broker", () -> bank.killBroker(random, () -> customers.awaitMore(200))));
        faults.add(new Fault("restart the database", bank::restartDatabase));
        return faults;
    }

    /** Waits for each stage in turn to have nothing left, so that a late repeat cannot escape the checks. */
    private static void awaitQuiet(Bank bank) {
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

    private static void checkAccounts(Bank bank, List<Transfer> transfers) throws SQLException {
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
                    .as("versions of account %d, seed %d", account, SEED)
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

    private static void checkTopics(KafkaCluster kafka, List<Transfer> transfers) {
        List<String> movements = values(kafka, Instance.MOVEMENTS);
        List<String> enriched = values(kafka, Instance.ENRICHED);
        List<String> unenriched = values(kafka, Instance.MOVEMENTS + "-dlt");
        assertThat(Set.copyOf(unenriched))
                .isEqualTo(planted(transfers, Twist.ENRICHER_POISON, Instance.ENRICHER_POISON + "%d"));
        assertThat(Set.copyOf(values(kafka, Instance.ENRICHED + "-dlt")))
                .isEqualTo(planted(transfers, Twist.BOOKKEEPER_POISON, Instance.BOOKKEEPER_POISON + "%d,EUR"));
        // The inbox would hide a repeat that the Kafka transaction let through.
        assertThat(enriched.size() + unenriched.size())
                .as("the enricher's outputs")
                .isEqualTo(movements.size());
        System.out.printf(
                "seed %d: %d transfers, %d movements, all accounts exact%n", SEED, transfers.size(), movements.size());
    }

    private static List<String> values(KafkaCluster kafka, String topic) {
        return kafka.read(topic).stream().map(ConsumerRecord::value).toList();
    }

    private static Set<String> planted(List<Transfer> transfers, Twist twist, String format) {
        return transfers.stream()
                .filter(transfer -> transfer.twist() == twist)
                .map(transfer -> format.formatted(transfer.id()))
                .collect(Collectors.toSet());
    }
}
