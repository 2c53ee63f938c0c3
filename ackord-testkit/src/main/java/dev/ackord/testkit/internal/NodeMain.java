package dev.ackord.testkit.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;

/** Formats a node's storage if it is new, and runs Kafka's own server on it until the process is killed. */
public final class NodeMain {
    public static final String READY = "ready";

    private NodeMain() {}

    /** Takes the settings file and the cluster's id. */
    public static void main(String[] arguments) {
        try {
            start(arguments[0], arguments[1]);
            System.out.println(READY);
        } catch (Throwable e) {
            e.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void start(String settingsFile, String clusterId) throws IOException {
        var settings = new Properties();
        try (var reader = Files.newBufferedReader(Path.of(settingsFile))) {
            settings.load(reader);
        }
        KafkaConfig config = KafkaConfig.fromProps(settings, false);
        if (Files.notExists(Path.of(settings.getProperty("log.dirs"), "meta.properties"))) {
            String[] format = {"format", "--config", settingsFile, "--cluster-id", clusterId};
            if (StorageTool.execute(format, System.err) != 0) {
                throw new IOException("Cannot format the storage");
            }
        }
        new KafkaRaftServer(config, Time.SYSTEM).startup();
    }
}
