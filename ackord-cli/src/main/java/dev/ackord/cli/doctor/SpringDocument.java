package dev.ackord.cli.doctor;

import dev.ackord.cli.common.CliException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.Profiles;

/**
 * One document of a Spring Boot file, and the profiles under which it applies.
 *
 * @param fileProfile the profile in the file's name
 * @param expressions those of {@code spring.config.activate.on-profile}, any of which may match
 */
record SpringDocument(
        ConfigFile file, List<Setting> settings, @Nullable String fileProfile, List<String> expressions) {
    static final Pattern FILE_NAME = Pattern.compile("application(?:-(.+))?\\.(?:properties|ya?ml)");
    private static final int MAX_EXPRESSION_LENGTH = 500;

    static Stream<SpringDocument> allIn(ConfigFile file) {
        Matcher name = FILE_NAME.matcher(file.name());
        String fileProfile = name.matches() ? name.group(1) : null;
        return file.documents().stream().map(loaded -> {
            List<Setting> settings = file.isYaml()
                    ? loaded
                    : loaded.stream().map(TrailingComments::strip).toList();
            // Before Boot 2.4, spring.profiles did the same.
            List<String> expressions = Stream.concat(
                            list(settings, "spring.config.activate.on-profile"), list(settings, "spring.profiles"))
                    .toList();
            return new SpringDocument(file, settings, fileProfile, expressions);
        });
    }

    static ConfigurationPropertyName nameOf(String key) {
        return ConfigurationPropertyName.adapt(key, '.');
    }

    /** The items of a property, whether it is written with commas or as a list, in any of Spring's spellings. */
    static Stream<String> list(List<Setting> settings, String property) {
        ConfigurationPropertyName wanted = nameOf(property);
        return settings.stream()
                .filter(setting -> setting.key().regionMatches(true, 0, "spring", 0, "spring".length()))
                .filter(setting ->
                        nameOf(setting.key().replaceFirst("\\[\\d+]$", "")).equals(wanted))
                .flatMap(setting -> Arrays.stream(setting.value()
                        .replaceAll("\\$\\{[^:${}]*+:([^${}]*+)}", "$1")
                        .split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty());
    }

    boolean isConditional() {
        return fileProfile != null || !expressions.isEmpty();
    }

    boolean appliesUnder(Set<String> profiles) {
        Set<String> active = profiles.isEmpty() ? Set.of("default") : profiles;
        return (fileProfile == null || active.contains(fileProfile))
                && list(settings, "spring.config.activate.on-cloud-platform")
                        .findAny()
                        .isEmpty()
                && (expressions.isEmpty() || parsedExpressions().matches(active::contains));
    }

    /** Some profiles under which it applies. */
    Optional<Set<String>> activatingProfiles() {
        List<String> wanted = expressions.stream()
                .flatMap(expression -> Arrays.stream(expression.split("[\\s()&|]+")))
                .filter(name -> !name.isEmpty() && !name.startsWith("!"))
                .toList();
        return Stream.concat(wanted.stream().map(List::of), Stream.of(wanted))
                .<Set<String>>map(
                        names -> new LinkedHashSet<>(Stream.concat(Stream.ofNullable(fileProfile), names.stream())
                                .toList()))
                .filter(this::appliesUnder)
                .findFirst();
    }

    /** Whether it says anything on how records are written or read, beyond where the brokers are. */
    boolean setsUpClients() {
        return settings.stream()
                .anyMatch(setting ->
                        setting.key().matches("(?i)spring\\.kafka\\.(producer|consumer|listener|properties).*"));
    }

    Place place() {
        return settings.isEmpty() ? file.place() : settings.get(0).place();
    }

    private Profiles parsedExpressions() {
        if (String.join(",", expressions).length() > MAX_EXPRESSION_LENGTH) {
            throw CliException.badInput(place() + ": the profile expression is past the limit of "
                    + MAX_EXPRESSION_LENGTH + " characters.");
        }
        try {
            return Profiles.of(expressions.toArray(String[]::new));
        } catch (IllegalArgumentException e) {
            throw CliException.badInput(place() + ": " + e.getMessage(), e);
        }
    }
}
