package dev.ackord.cli.doctor;

import dev.ackord.cli.common.CliException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.util.PlaceholderResolutionException;
import org.springframework.util.PropertyPlaceholderHelper;
import org.springframework.util.StringUtils;

/**
 * Resolves Spring's placeholders from the files and from their defaults. The doctor's own environment is not the
 * application's, so it is never consulted.
 */
final class Placeholders {
    private static final PropertyPlaceholderHelper SPRING = new PropertyPlaceholderHelper("${", "}", ":", '\\', true);
    private static final int MAX_LOOKUPS = 20_000;
    private static final long MAX_CHARACTERS = 5_000_000;
    private static final int MAX_PER_VALUE = 100;

    private final Map<ConfigurationPropertyName, Setting> settings;
    private final Set<ConfigurationPropertyName> used = new HashSet<>();
    private int lookups;
    private long characters;

    Placeholders(Map<ConfigurationPropertyName, Setting> settings) {
        this.settings = settings;
    }

    /** What cannot be resolved stays as it was written. */
    Setting resolve(Setting setting) {
        try {
            return setting.withValue(
                    SPRING.replacePlaceholders(withinLimits(setting, setting.value()), name -> lookUp(setting, name)));
        } catch (PlaceholderResolutionException circular) {
            return setting;
        } catch (StackOverflowError e) {
            throw tooLarge(setting);
        }
    }

    boolean wasUsed(ConfigurationPropertyName name) {
        return used.contains(name);
    }

    private @Nullable String lookUp(Setting asking, String key) {
        ConfigurationPropertyName name = SpringDocument.nameOf(key);
        // Spring first tries "name:default" as a name, and the relaxed form of that might match something.
        Setting found = key.contains(":") ? null : settings.get(name);
        if (found == null) {
            return null;
        }
        used.add(name);
        return withinLimits(asking, found.value());
    }

    private String withinLimits(Setting asking, String value) {
        characters += value.length();
        if (++lookups > MAX_LOOKUPS
                || characters > MAX_CHARACTERS
                || StringUtils.countOccurrencesOf(value, "${") > MAX_PER_VALUE) {
            throw tooLarge(asking);
        }
        return value;
    }

    private static CliException tooLarge(Setting setting) {
        return CliException.badInput(
                setting.place() + ": the placeholders here are nested too deeply, or expand too far.");
    }
}
