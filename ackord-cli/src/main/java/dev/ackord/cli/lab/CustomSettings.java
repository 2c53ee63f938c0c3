package dev.ackord.cli.lab;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.KafkaSettings;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.lab.Side;
import java.util.Arrays;
import java.util.List;

/** Checks what {@code --set} is given, before a broker starts. */
final class CustomSettings {
    private CustomSettings() {}

    static void check(String key, String value) {
        for (Side side : Side.values()) {
            String name =
                    key.startsWith(side.prefix()) ? key.substring(side.prefix().length()) : "";
            if (side.definitions().containsKey(name)) {
                KafkaSettings.check(side.prefix(), side.definitions(), name, value);
                return;
            }
        }
        List<String> known = Arrays.stream(Side.values())
                .flatMap(side -> side.definitions().keySet().stream().map(name -> side.prefix() + name))
                .toList();
        String name = key.replaceFirst("^(producer|consumer|topic|broker)\\.", "");
        String suggestion = known.stream()
                .filter(candidate ->
                        candidate.substring(candidate.indexOf('.') + 1).equals(name))
                .findFirst()
                .orElse(key);
        throw CliException.badInput("There is no setting '" + key + "'." + Suggestions.closest(suggestion, known)
                + " A key is one of Kafka's, after producer., consumer. or topic.");
    }
}
