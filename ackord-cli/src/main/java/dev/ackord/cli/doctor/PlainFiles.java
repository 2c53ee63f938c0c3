package dev.ackord.cli.doctor;

import static dev.ackord.cli.doctor.Role.BROKER;
import static dev.ackord.cli.doctor.Role.CLIENTS;
import static dev.ackord.cli.doctor.Role.CONSUMER;
import static dev.ackord.cli.doctor.Role.PRODUCER;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Audits the properties files that Kafka's clients and brokers read themselves. Their keys tell whose they are. */
final class PlainFiles {
    /** Streams, Connect and MirrorMaker build their own clients, with other defaults. */
    private static final Set<String> FRAMEWORK_KEYS =
            Set.of("application.id", "key.converter", "value.converter", "connector.class", "clusters");

    private final List<Finding> findings = new ArrayList<>();
    private final List<BrokerRules> nodes = new ArrayList<>();

    private PlainFiles() {}

    static List<Finding> audit(List<ConfigFile> files) {
        PlainFiles audit = new PlainFiles();
        files.forEach(audit::add);
        if (audit.nodes.stream().noneMatch(BrokerRules::isController)) {
            audit.nodes.forEach(BrokerRules::noteMissingController);
        }
        audit.nodes.forEach(node -> audit.findings.addAll(node.check()));
        return audit.findings;
    }

    private void add(ConfigFile file) {
        List<Setting> settings = file.settings().map(TrailingComments::strip).toList();
        if (settings.stream().anyMatch(setting -> FRAMEWORK_KEYS.contains(setting.key()))) {
            findings.add(Rule.UNCHECKED.at(
                    file.place(),
                    null,
                    "This file is unchecked: it is for Kafka Streams, Connect or MirrorMaker, which set up their own clients.",
                    "Check its producer and consumer settings in a file of their own."));
            return;
        }
        List<Role> roles = roles(file, settings);
        List<Role> readers = roles.isEmpty() ? CLIENTS : roles;
        file.settings()
                .filter(setting -> readers.stream().anyMatch(role -> role.reads(setting.key())))
                .forEach(setting -> TrailingComments.check(setting).ifPresent(findings::add));
        findings.addAll(KeyRules.check(settings, readers));
        if (roles.isEmpty()) {
            findings.addAll(new Component(PRODUCER, file.place(), settings).findings());
            findings.add(Rule.UNCHECKED.at(
                    file.place(),
                    null,
                    "No setting here shows whether the file is for a producer, a consumer or a broker, so their defaults are unchecked.",
                    "Name the file that holds the rest of the settings."));
        }
        for (Role role : roles) {
            Component component = new Component(role, file.place(), settings);
            switch (role) {
                case PRODUCER -> findings.addAll(new ProducerRules(component).check());
                case CONSUMER ->
                    findings.addAll(new ConsumerRules(component, component.isSet("transactional.id")).check());
                case BROKER -> nodes.add(new BrokerRules(component));
            }
        }
    }

    private static List<Role> roles(ConfigFile file, List<Setting> settings) {
        List<String> keys = settings.stream().map(Setting::key).toList();
        List<Role> clients = CLIENTS.stream()
                .filter(role -> keys.stream().anyMatch(role::isTheOnlyClientOf))
                .toList();
        long clientKeys = keys.stream().filter(key -> Role.anyClientReads(key)).count();
        // Most files are settled without the broker's definitions, which are slow to load.
        if (clientKeys < keys.size()) {
            long brokerOnly = keys.stream()
                    .filter(key -> BROKER.reads(key) && !Role.anyClientReads(key))
                    .count();
            long clientOnly = keys.stream()
                    .filter(key -> !BROKER.reads(key) && Role.anyClientReads(key))
                    .count();
            if (brokerOnly > clientOnly) {
                return List.of(BROKER);
            }
        }
        String name = file.name().toLowerCase(Locale.ROOT);
        List<Role> named =
                CLIENTS.stream().filter(role -> name.contains(role.toString())).toList();
        if (named.size() == 1 && (clients.isEmpty() ? clientKeys > 0 : clients.containsAll(named))) {
            return named;
        }
        if (!clients.isEmpty()) {
            return clients;
        }
        List<String> meant = keys.stream()
                .flatMap(key -> KeyRules.meant(key, CLIENTS).stream())
                .toList();
        return CLIENTS.stream()
                .filter(role -> meant.stream().anyMatch(role::isTheOnlyClientOf))
                .toList();
    }
}
