package dev.ackord.cli.common;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** Reads the file that {@code --command-config} names. Messages quote its keys, and never its values. */
final class CommandConfig {
    private static final int MAX_MEBIBYTES = 4;

    private static final Map<Class<?>, List<String>> MECHANISMS = Map.of(
            PlainLoginModule.class,
            List.of("PLAIN"),
            ScramLoginModule.class,
            List.of("SCRAM-SHA-256", "SCRAM-SHA-512"));

    private CommandConfig() {}

    static Map<String, Object> read(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(TextFiles.read(file, MAX_MEBIBYTES)));
        } catch (IOException | IllegalArgumentException e) {
            throw CliException.badInput(file + " has a malformed \\u escape. Write a backslash as \\\\.", e);
        }
        Map<String, Object> settings = new HashMap<>();
        properties.forEach((key, value) -> settings.put(key.toString(), value));
        Set<String> known = AdminClientConfig.configNames();
        known.stream()
                .filter(settings::containsKey)
                .sorted()
                .forEach(key -> check(file, key, properties.getProperty(key).strip()));
        if (!settings.isEmpty()
                && settings.keySet().stream().noneMatch(key -> known.contains(key) || isForAClient(key))) {
            throw CliException.badInput(file + " holds no setting of a Kafka client. Write one on each line, such as"
                    + " security.protocol=SASL_SSL, without a prefix such as spring.kafka.");
        }
        checkMechanism(file, properties);
        return settings;
    }

    /** With a mechanism that does not fit, Kafka's client only tries again until its time is up. */
    private static void checkMechanism(Path file, Properties settings) {
        String login = settings.getProperty(SaslConfigs.SASL_JAAS_CONFIG, "").strip();
        String mechanism = settings.getProperty(SaslConfigs.SASL_MECHANISM, "").strip();
        boolean usesSasl = settings.getProperty(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "")
                .matches("(?i)sasl_.*");
        MECHANISMS.forEach((module, fitting) -> {
            if (usesSasl
                    && login.startsWith(module.getName())
                    && !fitting.contains(mechanism)
                    && !mechanism.contains("${")) {
                throw CliException.badInput(file + ": " + module.getSimpleName() + " needs sasl.mechanism="
                        + String.join(" or ", fitting) + ".");
            }
        });
    }

    private static boolean isForAClient(String key) {
        return ProducerConfig.configNames().contains(key)
                || ConsumerConfig.configNames().contains(key);
    }

    private static void check(Path file, String key, String value) {
        if (value.contains("\uFFFD")) {
            throw CliException.badInput(file + ": the value of " + key + " is not UTF-8. Save the file as UTF-8.");
        }
        // A password may well be spelt that way.
        if (!key.endsWith(".password") && value.matches("(?s)\".*\"|'.*'")) {
            throw CliException.badInput(
                    file + ": in a properties file the quotes become part of the value of " + key + ". Remove them.");
        }
    }
}
