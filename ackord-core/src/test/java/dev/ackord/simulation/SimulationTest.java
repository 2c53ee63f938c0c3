package dev.ackord.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Replay one seed with {@code -Dsimulation.seed=N}, or run more with {@code -Dsimulation.seeds=N}. */
class SimulationTest {
    @Test
    void keepsEveryPromiseUnderFaultsAndFinishesWhenTheyStop() {
        Long only = Long.getLong("simulation.seed");
        long first = only == null ? 0 : only;
        long count = only == null ? Long.getLong("simulation.seeds", 3000) : 1;
        for (long seed = first; seed < first + count; seed++) {
            Simulation simulation = new Simulation(seed);
            try {
                simulation.run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + e + " with " + simulation.setup, e);
            }
        }
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 0; seed < 50; seed++) {
            assertThat(trace(seed)).as("seed %d", seed).isEqualTo(trace(seed));
        }
    }

    private static List<Long> trace(long seed) {
        Simulation simulation = new Simulation(seed);
        simulation.run();
        return List.of(simulation.now, simulation.random.nextLong());
    }
}
