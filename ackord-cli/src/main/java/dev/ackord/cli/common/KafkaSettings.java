package dev.ackord.cli.common;

import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;

/** Checks a typed setting against Kafka's own definition of it, since Kafka ignores a misspelt key in silence. */
public final class KafkaSettings {
    private KafkaSettings() {}

    /** Throws a bad-input error unless the key is known and the value fits. {@code kind} is a word such as "topic". */
    public static void check(String kind, Map<String, ConfigKey> known, String key, String value) {
        ConfigKey definition = known.get(key);
        if (definition == null) {
            throw CliException.badInput(
                    "Kafka has no " + kind + " setting '" + key + "'." + Suggestions.didYouMean(key, known.keySet()));
        }
        try {
            Object parsed = ConfigDef.parseType(key, value, definition.type);
            if (definition.validator != null) {
                definition.validator.ensureValid(key, parsed);
            }
        } catch (ConfigException e) {
            throw CliException.badInput(e.getMessage() + ".", e);
        }
    }
}
