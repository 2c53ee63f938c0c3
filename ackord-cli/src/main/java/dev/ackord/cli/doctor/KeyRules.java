package dev.ackord.cli.doctor;

import dev.ackord.cli.common.Suggestions;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges the keys that Kafka does not know, and so passes over without an error. */
final class KeyRules {
    /** Read by serializers, by single listeners or by older brokers. None bears on the verdict. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(schema\\.registry|basic\\.auth|bearer\\.auth|apicurio|spring\\.(json|deserializer|kafka|message)|specific|avro|json"
                    + "|auto\\.register|use\\.latest|(key|value)\\.subject|(de)?serializer|config\\.providers|listener\\.name"
                    + "|zookeeper|inter\\.broker\\.protocol|log\\.message\\.format|broker\\.id\\.generation)\\..*|config\\.providers");

    /** A stray line may be part of a secret, so only what looks like a key is quoted. */
    private static final Pattern QUOTABLE =
            Pattern.compile("[A-Za-z][A-Za-z_-]{0,40}([._][A-Za-z][A-Za-z_-]{0,40}\\d{0,2}){1,12}");

    private static final int MAX_LENGTH_DIFFERENCE = 6;

    private KeyRules() {}

    static List<Finding> check(Collection<Setting> settings, List<Role> readers) {
        return settings.stream()
                .filter(setting -> readers.stream().noneMatch(role -> role.reads(setting.key())))
                .filter(setting -> !HARMLESS.matcher(setting.key()).matches())
                .map(setting -> judge(setting, readers))
                .toList();
    }

    /** The key of one of these roles that was probably meant. */
    static Optional<String> meant(String key, List<Role> roles) {
        String letters = letters(key);
        // A slip changes a key's length but little, and comparing it with every key is slow.
        List<String> similar = roles.stream()
                .flatMap(role -> role.keys().keySet().stream())
                .filter(known -> Math.abs(known.length() - key.length()) <= MAX_LENGTH_DIFFERENCE)
                .toList();
        return similar.stream()
                .filter(known -> known.replace(".", "").equals(letters))
                .findFirst()
                .or(() -> key.length() < 3
                        ? Optional.empty()
                        : Suggestions.nearest(key.replaceAll("[-_]", "."), similar));
    }

    /** The audited key with which a longer name ends, in any spelling. */
    static Optional<String> auditedKeyAtEndOf(String name) {
        String letters = letters(name);
        return Role.AUDITED_KEYS.stream()
                .filter(key -> letters.endsWith(key.replace(".", "")))
                .filter(key ->
                        key.contains(".") || name.toLowerCase(Locale.ROOT).matches("(.*[._-])?" + key))
                .sorted()
                .findFirst();
    }

    private static Finding judge(Setting setting, List<Role> readers) {
        String key = setting.key();
        String reader = readers.stream().map(Role::toString).collect(Collectors.joining(" or "));
        Optional<Role> owner =
                Arrays.stream(Role.values()).filter(role -> role.reads(key)).findFirst();
        if (owner.isPresent()) {
            return Rule.IGNORED_KEY.at(
                    setting.place(),
                    key,
                    key + " has no effect here: it is a " + owner.get() + " setting, which a " + reader + " ignores.",
                    "Set it on the " + owner.get() + (owner.get() == Role.BROKER ? " or the topic." : "."));
        }
        Optional<String> meant = meant(key, readers);
        if (meant.isPresent()) {
            return Rule.MISSPELT_KEY.at(
                    setting.place(),
                    meant.get(),
                    key + " has no effect: Kafka ignores a key that it does not know.",
                    "Write " + meant.get() + ".");
        }
        if (QUOTABLE.matcher(key).matches()) {
            return Rule.UNCHECKED.at(
                    setting.place(),
                    key,
                    key + " is unchecked. A Kafka " + reader
                            + " ignores it, though a plug-in or the application may read it.",
                    "Remove it if nothing reads it.");
        }
        return Rule.UNCHECKED.at(
                setting.place(),
                null,
                "This line is unchecked: it is no setting of a Kafka " + reader + ".",
                "If it continues the line above, end that line with a backslash and nothing after it.");
    }

    private static String letters(String key) {
        StringBuilder letters = new StringBuilder();
        key.toLowerCase(Locale.ROOT).chars().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return letters.toString();
    }
}
