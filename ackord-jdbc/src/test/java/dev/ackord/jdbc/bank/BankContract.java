package dev.ackord.jdbc.bank;

import dev.ackord.testkit.database.DatabaseKind;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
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

    private final DatabaseKind kind;

    BankContract(DatabaseKind kind) {
        this.kind = kind;
    }

    @Test
    @Timeout(value = 7, unit = TimeUnit.DAYS) // Each wait has a limit of its own.
    void everyAccountEndsExactAndInOrder() throws Exception {
        Consumer<String> log = System.out::println;
        try (Bank bank = new Bank(kind, log)) {
            bank.open();
            Customers customers = new Customers(bank.tellers, SEED, Duration.ofMillis(10));
            try (customers) {
                bank.awaitFirstEntry();
                Saboteur saboteur = new Saboteur(bank, customers, SEED);
                do {
                    saboteur.strike();
                } while (!saboteur.isBetweenRounds() || saboteur.elapsed().compareTo(DURATION) < 0);
            }
            log.accept(new Audit(bank, customers.requested()).check());
        }
    }
}
