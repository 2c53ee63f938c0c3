package dev.ackord.cli;

import dev.ackord.testkit.KafkaCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** One broker with TLS, SASL and an authorizer, which lives as long as the tests' JVM. */
final class SecuredCluster {
    static final KafkaCluster CLUSTER =
            KafkaCluster.builder().tlsAndSasl().authorizer().start();

    private SecuredCluster() {}

    /** Writes a file for {@code --command-config}, as Notepad would. */
    static Path save(Map<String, Object> settings, Path folder) throws IOException {
        String text = settings.entrySet().stream()
                .filter(setting -> !setting.getKey().equals("bootstrap.servers"))
                .map(setting ->
                        setting.getKey() + "=" + setting.getValue().toString().replace("\n", "\\n"))
                .collect(Collectors.joining("\r\n\r\n", "\uFEFF# 주문\r\n", ""));
        return Files.writeString(folder.resolve("client.properties"), text);
    }
}
