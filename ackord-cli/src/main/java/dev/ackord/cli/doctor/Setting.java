package dev.ackord.cli.doctor;

import java.util.regex.Pattern;

/** A key and its value at a place. The value may be a secret, so findings quote only those that Kafka has parsed. */
record Setting(String key, String value, Place place) {
    /** What Spring, Compose, Kafka's config providers and templates leave to be filled in later. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{|\\{\\{|^\\$\\w");

    /** Stands for a value that is unusable and has been reported as such. */
    static final String REPORTED = "${reported}";

    boolean isUnresolved() {
        return PLACEHOLDER.matcher(value).find();
    }

    Setting named(String name) {
        return new Setting(name, value, place);
    }

    Setting withValue(String other) {
        return new Setting(key, other, place);
    }

    @Override
    public String toString() {
        return key + " at " + place;
    }
}
