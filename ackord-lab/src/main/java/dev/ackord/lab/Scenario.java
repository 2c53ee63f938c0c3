package dev.ackord.lab;

import java.util.List;
import java.util.Map;

/** One fault, and the set-ups that meet it. */
public abstract class Scenario {
    private final String name;
    private final String shows;
    private final String difference;

    /**
     * Describes the scenario.
     *
     * @param shows the lesson, in one line
     * @param difference the setting or the habit that separates the risky runs from the safe one
     */
    protected Scenario(String name, String shows, String difference) {
        this.name = name;
        this.shows = shows;
        this.difference = difference;
    }

    /** The risky set-ups, and then the safe one. */
    public abstract List<Setup> setups();

    /** The first risky set-up, with some settings changed. */
    public final Setup custom(Map<String, String> changes) {
        return setups().get(0).customised(changes);
    }

    public final String name() {
        return name;
    }

    public final String shows() {
        return shows;
    }

    public final String difference() {
        return difference;
    }

    @Override
    public final String toString() {
        return name;
    }
}
