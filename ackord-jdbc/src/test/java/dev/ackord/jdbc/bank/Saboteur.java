package dev.ackord.jdbc.bank;

import dev.ackord.jdbc.bank.Instance.Service;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** Hurts a bank in rounds. A round has every fault once, in an order and at moments that the seed decides. */
final class Saboteur {
    private record Fault(String name, Runnable action) {}

    private final Bank bank;
    private final Customers customers;
    private final long seed;
    private final Random random;
    private final Deque<Fault> round = new ArrayDeque<>();
    private final long start = System.nanoTime();

    Saboteur(Bank bank, Customers customers, long seed) {
        this.bank = bank;
        this.customers = customers;
        this.seed = seed;
        random = new Random(seed);
    }

    /** Causes the next fault, and returns when what it stopped has been started again. */
    void strike() {
        if (round.isEmpty()) {
            List<Fault> faults = faults();
            Collections.shuffle(faults, random);
            round.addAll(faults);
        }
        Fault fault = round.remove();
        customers.awaitMore(10 + random.nextInt(80));
        bank.log.accept("seed %d, %d s: %s".formatted(seed, elapsed().toSeconds(), fault.name()));
        fault.action().run();
    }

    boolean isBetweenRounds() {
        return round.isEmpty();
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private List<Fault> faults() {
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
}
