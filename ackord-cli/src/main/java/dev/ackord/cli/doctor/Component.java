package dev.ackord.cli.doctor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;

/**
 * A producer, consumer or broker: its settings as Kafka parses them, and the findings about it. A value that is invalid
 * or unresolved reads as empty, so that no rule draws a conclusion from it.
 */
final class Component {
    private final Role role;
    private final Place place;
    private final Map<String, Setting> settings = new LinkedHashMap<>();
    private final Map<String, Object> values = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** Later settings replace earlier ones. Findings about a default point to {@code place}. */
    Component(Role role, Place place, Collection<Setting> given) {
        this.role = role;
        this.place = place;
        given.forEach(setting -> settings.put(setting.key(), setting));
        role.keys().forEach((key, definition) -> {
            Setting setting = settings.get(key);
            if (setting != null) {
                parse(setting, definition);
            } else if (definition.hasDefault() && definition.defaultValue != null) {
                values.put(key, definition.defaultValue);
            }
        });
    }

    /** Replaces Kafka's default with a framework's. */
    Component withDefault(String key, Object value) {
        if (!isSet(key)) {
            values.put(key, value);
        }
        return this;
    }

    boolean isSet(String key) {
        return settings.containsKey(key);
    }

    /** The value as it was written, placeholders and all. */
    String written(String key) {
        Setting setting = settings.get(key);
        return setting == null ? "" : setting.value();
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(Object::toString);
    }

    Optional<Long> number(String key) {
        return values.get(key) instanceof Number number ? Optional.of(number.longValue()) : Optional.empty();
    }

    boolean is(String key, Object value) {
        return text(key).filter(value.toString()::equalsIgnoreCase).isPresent();
    }

    boolean isBelow(String key, long limit) {
        return number(key).filter(value -> value < limit).isPresent();
    }

    boolean isAbove(String key, long limit) {
        return number(key).filter(value -> value > limit).isPresent();
    }

    /** Whether both are known and the first is the greater. */
    boolean exceeds(String key, String other) {
        return number(other).filter(limit -> isAbove(key, limit)).isPresent();
    }

    /** Such as "acks=1", or "linger.ms=5 (the default)". */
    String show(String key) {
        return key + "=" + text(key).orElse("?") + (isSet(key) ? "" : " (the default)");
    }

    /** Of two keys that conflict, the one to point at. */
    String either(String key, String other) {
        return isSet(key) ? key : other;
    }

    Place placeOf(String key) {
        Setting setting = settings.get(key);
        return setting == null ? place : setting.place();
    }

    void report(Rule rule, String key, String message, String fix) {
        report(rule.at(placeOf(key), key, message, fix));
    }

    void report(Finding finding) {
        findings.add(finding);
    }

    List<Finding> findings() {
        return findings;
    }

    private void parse(Setting setting, ConfigKey definition) {
        String key = setting.key();
        if (setting.isUnresolved()) {
            if (Role.AUDITED_KEYS.contains(key) && !setting.value().equals(Setting.REPORTED)) {
                report(unresolved(setting));
            }
        } else if (definition.type == ConfigDef.Type.CLASS) {
            // Kafka's parser would load the class.
            values.put(key, setting.value().strip());
        } else if (definition.type != ConfigDef.Type.PASSWORD) {
            try {
                Object value = ConfigDef.parseType(key, setting.value(), definition.type);
                // Brokers and clients drop duplicates from a list before they validate it.
                if (definition.validator != null && definition.type != ConfigDef.Type.LIST) {
                    definition.validator.ensureValid(key, value);
                }
                values.put(key, value);
            } catch (ConfigException | IllegalArgumentException e) {
                String expected = definition.validator == null ? "" : ": " + definition.validator;
                report(
                        Rule.REFUSED_AT_START,
                        key,
                        "The value of " + key + " is not valid, so the " + role + " does not start.",
                        "Give it a value of type " + definition.type.name().toLowerCase(Locale.ROOT) + expected
                                + ", without quotes.");
            }
        }
    }

    static Finding unresolved(Setting setting) {
        return Rule.UNRESOLVED.at(
                setting.place(),
                setting.key(),
                "The value of " + setting.key()
                        + " is unknown: it comes from a placeholder that the files give no value.",
                "Give the placeholder a default, or check a copy of the file with the real value.");
    }
}
