package dev.ackord.simulation;

import dev.ackord.internal.schedule.Rules;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler.Form;
import java.time.Duration;
import java.util.Random;

/** The settings of one run. With a roomy metadata limit the done-set always fits, so every promise applies. */
record Setup(Rules rules, int partitions, int metadataLimit) {
    static Setup random(Random random) {
        AckMode mode = pick(random, AckMode.values());
        Ordering ordering = pick(random, Ordering.KEY, Ordering.KEY, Ordering.PARTITION, Ordering.NONE);
        boolean transactional = !mode.isManual() && mode != AckMode.AT_MOST_ONCE && random.nextInt(3) == 0;
        Form form = transactional || mode == AckMode.RECORD ? Form.RECORD : pick(random, Form.values());
        Rules rules = new Rules(
                ordering,
                ordering == Ordering.KEY && random.nextInt(4) == 0,
                1 + random.nextInt(5),
                form,
                transactional,
                mode,
                Duration.ofMillis(1 + random.nextInt(300)),
                1 + random.nextInt(20),
                1 + random.nextInt(12),
                pick(random, 5, 40, 1000),
                pick(random, 50, 1 << 20),
                pick(random, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 200.0));
        return new Setup(rules, 1 + random.nextInt(3), pick(random, 4096, 4096, 4096, 145, 113, 51, 0));
    }

    boolean doneSetFits() {
        return metadataLimit == 4096;
    }

    /** Whether the two must run one after another. */
    boolean ordered(Event a, Event b) {
        return a.partition == b.partition
                && switch (rules.ordering()) {
                    case PARTITION -> true;
                    case KEY -> a.key != null && a.key.equals(b.key);
                    case NONE -> false;
                };
    }

    @SafeVarargs
    static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
