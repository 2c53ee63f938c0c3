package dev.ackord.cli.doctor;

import static dev.ackord.cli.doctor.ConsumerRules.AUTO_COMMIT;
import static dev.ackord.cli.doctor.Role.CONSUMER;
import static dev.ackord.cli.doctor.Role.PRODUCER;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties.Listener;
import org.springframework.kafka.listener.ContainerProperties.AckMode;

/** Judges a Spring Boot application under one set of profiles: its names, its clients and its listener container. */
final class SpringRules {
    private static final String ACK_MODE = "listener.ack-mode";

    private final SpringBinding binding;
    private final List<Finding> findings = new ArrayList<>();

    private SpringRules(SpringBinding binding) {
        this.binding = binding;
    }

    /** Takes the documents that apply, the weakest first. */
    static List<Finding> audit(List<SpringDocument> documents) {
        Map<ConfigurationPropertyName, Setting> all = new LinkedHashMap<>();
        documents.forEach(document ->
                document.settings().forEach(setting -> all.put(SpringDocument.nameOf(setting.key()), setting)));
        Placeholders placeholders = new Placeholders(all);
        Map<ConfigurationPropertyName, Setting> own = new LinkedHashMap<>();
        all.forEach((name, setting) -> {
            if (SpringBinding.ROOT.isAncestorOf(name)) {
                own.put(name, placeholders.resolve(setting));
            }
        });

        SpringRules rules = new SpringRules(new SpringBinding(own));
        SpringKeyRules keyRules = new SpringKeyRules(rules.binding);
        all.forEach((name, setting) -> {
            Setting resolved = own.get(name);
            if (!placeholders.wasUsed(name)) {
                (resolved == null ? keyRules.checkForeign(name, setting) : keyRules.checkOwn(name, resolved))
                        .ifPresent(rules.findings::add);
            }
        });
        documents.stream()
                .map(SpringDocument::file)
                .distinct()
                .filter(file -> !file.isYaml())
                .flatMap(ConfigFile::settings)
                .filter(setting ->
                        TrailingComments.strip(setting).equals(all.get(SpringDocument.nameOf(setting.key()))))
                .filter(setting -> own.containsKey(SpringDocument.nameOf(setting.key())))
                .forEach(setting -> TrailingComments.check(setting).ifPresent(rules.findings::add));
        rules.clients();
        return rules.findings;
    }

    private void clients() {
        findings.addAll(KeyRules.check(binding.passedThrough("properties"), List.of(PRODUCER, CONSUMER)));
        findings.addAll(KeyRules.check(binding.passedThrough("producer.properties"), List.of(PRODUCER)));
        findings.addAll(KeyRules.check(binding.passedThrough("consumer.properties"), List.of(CONSUMER)));

        Optional<Component> producer = client(PRODUCER, binding.firstIn("producer"));
        producer.ifPresent(component -> findings.addAll(new ProducerRules(component).check()));
        client(CONSUMER, binding.firstIn("consumer").or(() -> binding.firstIn("listener")))
                .ifPresent(consumer -> {
                    consumer.withDefault(AUTO_COMMIT, false);
                    listener(consumer);
                    boolean transactions = producer.filter(component -> component.isSet("transactional.id"))
                            .isPresent();
                    findings.addAll(new ConsumerRules(consumer, transactions).check());
                });
    }

    /** A client counts as used if it has a section, or if a common property is for it alone. */
    private Optional<Component> client(Role role, Optional<Setting> section) {
        return section.or(() -> binding.passedThrough("properties").stream()
                        .filter(setting -> role.isTheOnlyClientOf(setting.key()))
                        .findFirst())
                .map(first -> new Component(role, first.place(), binding.clientSettings(role)));
    }

    private void listener(Component consumer) {
        Listener listener = binding.properties().getListener();
        AckMode mode = Objects.requireNonNullElse(listener.getAckMode(), AckMode.BATCH);
        boolean manual = mode == AckMode.MANUAL || mode == AckMode.MANUAL_IMMEDIATE;
        if (consumer.is(AUTO_COMMIT, true)) {
            report(
                    manual ? Rule.REFUSED_AT_START : Rule.IGNORED_KEY,
                    ACK_MODE,
                    manual
                            ? "A manual ack mode conflicts with automatic commits, so the listener does not start."
                            : "The ack mode has no effect while the client commits automatically.",
                    "Remove enable-auto-commit.");
        } else if (mode == AckMode.RECORD && listener.getType() == Listener.Type.BATCH) {
            report(
                    Rule.REFUSED_AT_START,
                    ACK_MODE,
                    "A batch listener cannot commit after each record, so it does not start.",
                    "Use the ack mode batch.");
        } else if (manual) {
            report(
                    Rule.ACK_MODE,
                    ACK_MODE,
                    "In Spring's container an acknowledgement also commits every earlier record of its partition, even one that was left unacknowledged.",
                    "Throw an exception for a record that failed, and acknowledge in order.");
        } else if (mode != AckMode.BATCH && mode != AckMode.RECORD) {
            report(
                    Rule.ACK_MODE,
                    ACK_MODE,
                    "A crash repeats all the records since the last commit, which in this mode may span many polls.",
                    "Make the handler idempotent, or use the ack mode batch.");
        }
        boolean modeIsKnown = binding.get(ACK_MODE).isEmpty() || listener.getAckMode() != null;
        if (modeIsKnown && mode != AckMode.COUNT_TIME) {
            if (mode != AckMode.COUNT) {
                report(
                        Rule.IGNORED_KEY,
                        "listener.ack-count",
                        "ack-count has no effect in the ack mode " + mode + ".",
                        "Use the mode count or count_time, or remove it.");
            }
            if (mode != AckMode.TIME) {
                report(
                        Rule.IGNORED_KEY,
                        "listener.ack-time",
                        "ack-time has no effect in the ack mode " + mode + ".",
                        "Use the mode time or count_time, or remove it.");
            }
        }
        if (!binding.properties().getRetry().getTopic().isEnabled()) {
            findings.add(Rule.SKIPS_FAILED_RECORDS.at(
                    consumer.placeOf("group.id"),
                    null,
                    "Unless the code sets an error handler, Spring's container tries a failing record ten times, then logs it and skips it.",
                    "Send such records to a dead-letter topic."));
        }
    }

    /** Reports on a property of the listener, if it is set. */
    private void report(Rule rule, String property, String message, String fix) {
        binding.get(property)
                .ifPresent(setting -> findings.add(rule.at(setting.place(), "spring.kafka." + property, message, fix)));
    }
}
