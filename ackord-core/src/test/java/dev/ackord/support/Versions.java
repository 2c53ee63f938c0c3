package dev.ackord.support;

/** The Kafka versions that the build has chosen for this run. Outside Maven, they are the newest. */
public final class Versions {
    /** The tag of tests that are left out when the client or the broker is older than Kafka 4. */
    public static final String NEEDS_KAFKA_4 = "kafka4";

    static final String CLIENT = System.getProperty("client.version", "4.");
    static final String BROKER = System.getProperty("broker.version", "4.");

    private Versions() {}

    public static boolean areKafka4() {
        return !CLIENT.startsWith("3.") && !BROKER.startsWith("3.");
    }
}
