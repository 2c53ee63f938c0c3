package dev.ackord.cli.doctor;

import dev.ackord.cli.common.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;

/** Judges the names in a Spring Boot file: those that Spring Boot ignores or refuses, and those of other frameworks. */
record SpringKeyRules(SpringBinding binding) {
    private static final Pattern OTHER_FRAMEWORK = Pattern.compile(
            "(?i)(spring\\.cloud\\.stream|spring\\.kafka\\.streams|spring\\.config\\.import|mp\\.messaging|camel\\.component\\.kafka|ackord)\\b.*");

    /** The starter's settings that can neither lose, repeat nor reorder, in lower case and without dashes. */
    private static final Pattern HARMLESS_STARTER_SETTING = Pattern.compile("ackord\\.(enabled|strict"
            + "|inbox\\.(locktimeout|idletimeout)|listener(s.+)?\\.(engine|concurrency|stallafter))=.*"
            + "|ackord\\.listener(s.+)?\\.ordering=(key|partition)");

    /** For a name below {@code spring.kafka}. */
    Optional<Finding> checkOwn(ConfigurationPropertyName name, Setting setting) {
        if (binding.refused(name)) {
            String key = binding.kafkaKey(name);
            return setting.isUnresolved()
                    ? Optional.of(Component.unresolved(setting.named(key))).filter(finding -> key.equals("ack.mode"))
                    : Optional.of(Rule.REFUSED_AT_START.at(
                            setting.place(),
                            key,
                            "Spring Boot cannot convert the value of " + setting.key()
                                    + ", so the application does not start.",
                            setting.value().isEmpty()
                                    ? "It is empty. Indent the lines that belong under it, or remove it."
                                    : "Give it a value that Spring Boot's reference lists for this property."));
        }
        return binding.reads(name) ? otherFramework(setting) : Optional.of(ignored(name, setting));
    }

    /** For any other name that no placeholder refers to. */
    Optional<Finding> checkForeign(ConfigurationPropertyName name, Setting setting) {
        String key = setting.key().toLowerCase(Locale.ROOT);
        if (HARMLESS_STARTER_SETTING
                .matcher(key.replaceAll("[-_]", "") + "=" + setting.value().toLowerCase(Locale.ROOT))
                .matches()) {
            return Optional.empty();
        }
        Optional<String> audited = KeyRules.auditedKeyAtEndOf(SpringBinding.rest(name, 0));
        boolean nearlyOwn = name.getNumberOfElements() > 2
                && key.startsWith("spring.")
                && (key.matches("spring\\.(producer|consumer|listener)\\..*")
                        || Suggestions.nearest(name.getElement(1, Form.UNIFORM), List.of("kafka"))
                                .isPresent());
        if (nearlyOwn) {
            return Optional.of(Rule.IGNORED_KEY.at(
                    setting.place(),
                    audited.orElse(setting.key()),
                    setting.key() + " has no effect: Spring Boot reads Kafka's settings under spring.kafka only.",
                    "Check the spelling and the indentation."));
        }
        return otherFramework(setting)
                .or(() -> audited.filter(found ->
                                !found.matches("retries|.*timeout.*") || key.matches(".*(kafka|producer|consumer).*"))
                        .map(found -> Rule.UNCHECKED.at(
                                setting.place(),
                                found,
                                setting.key()
                                        + " is unchecked. Spring Boot does not pass it to Kafka, though the application's own code may.",
                                "Move it under spring.kafka, or check it in a properties file of its own.")));
    }

    private static Optional<Finding> otherFramework(Setting setting) {
        Matcher framework = OTHER_FRAMEWORK.matcher(setting.key());
        if (!framework.matches()) {
            return Optional.empty();
        }
        return Optional.of(Rule.UNCHECKED.at(
                setting.place(),
                setting.key(),
                "What is set through " + framework.group(1) + " is unchecked.",
                "Check the Kafka settings that result from it in a properties file of their own."));
    }

    private Finding ignored(ConfigurationPropertyName name, Setting setting) {
        String message = setting.key() + " has no effect: Spring Boot has no such property, and ignores it.";
        Optional<Role> section = Role.CLIENTS.stream()
                .filter(role -> SpringBinding.ROOT.append(role.toString()).isAncestorOf(name))
                .findFirst();
        String rest = SpringBinding.rest(name, section.isPresent() ? 3 : 2);
        Optional<String> kafkaKey = KeyRules.meant(rest, Role.CLIENTS).or(() -> KeyRules.auditedKeyAtEndOf(rest));
        if (kafkaKey.isPresent()) {
            String key = kafkaKey.get();
            List<Role> owners =
                    Role.CLIENTS.stream().filter(role -> role.reads(key)).toList();
            if (owners.isEmpty()) {
                return Rule.IGNORED_KEY.at(
                        setting.place(), key, message, "Set " + key + " on the broker or the topic.");
            }
            Optional<Role> owner = owners.size() == 1 ? Optional.of(owners.get(0)) : section;
            String parent = "spring.kafka." + owner.map(role -> role + ".").orElse("");
            String property = binding.namesAskedFor().stream()
                    .filter(known -> known.toString().startsWith(parent)
                            && known.getNumberOfElements() == 4
                            && owner.isPresent())
                    .filter(known -> binding.kafkaKey(known).equals(key))
                    .map(ConfigurationPropertyName::toString)
                    .findFirst()
                    .orElse(parent + "properties." + key);
            return Rule.IGNORED_KEY.at(
                    setting.place(), key, message, "If you mean it to apply, write " + property + ".");
        }
        return Suggestions.nearest(
                        name.toString(),
                        binding.namesAskedFor().stream()
                                .map(ConfigurationPropertyName::toString)
                                .toList())
                .map(meant -> Rule.MISSPELT_KEY.at(setting.place(), setting.key(), message, "Write " + meant + "."))
                .orElseGet(() -> Rule.UNCHECKED.at(
                        setting.place(),
                        setting.key(),
                        setting.key()
                                + " is unchecked. Spring Boot ignores it, though the application's own code may read it.",
                        "Give the application's own settings another prefix than spring.kafka."));
    }
}
