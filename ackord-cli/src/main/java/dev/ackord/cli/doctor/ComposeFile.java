package dev.ackord.cli.doctor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Audits the brokers of a Compose file, by the {@code KAFKA_*} variables that their images turn into settings. */
final class ComposeFile {
    private static final Pattern ENTRY =
            Pattern.compile("services\\.(.+?)\\.(image|env_file|extends|environment)(?:[.\\[](.*))?");
    private static final Pattern WITH_DEFAULT = Pattern.compile("\\$\\{\\w++:?-([^${}]*+)}");
    private static final Pattern BROKER_IMAGE =
            Pattern.compile("(.*/)?(kafka|kafka-native|cp-kafka|cp-server|confluent-local)([:@].*)?");
    private static final Pattern BROKER_VARIABLE = Pattern.compile(
            "KAFKA_(CFG_)?(PROCESS_ROLES|NODE_ID|BROKER_ID|LISTENERS|ADVERTISED_LISTENERS|MIN_INSYNC_REPLICAS|\\w+_REPLICATION_FACTOR)");
    private static final Pattern FOR_THE_IMAGE = Pattern.compile(
            "KAFKA_((\\w+_)?(OPTS|CLUSTER_ID|FILENAME|CREDENTIALS|USERS?|PASSWORDS?)|(JMX|LOG4J|TOOLS|TLS)_\\w+|ENABLE_KRAFT|CREATE_TOPICS|ADVERTISED_HOST_NAME)");
    private static final String PREFIX = "KAFKA_";
    private static final String BITNAMI_PREFIX = "KAFKA_CFG_";

    private static final class Service {
        final Place place;
        final List<Setting> variables = new ArrayList<>();
        final List<Setting> imports = new ArrayList<>();
        String image = "";

        Service(Place place) {
            this.place = place;
        }

        boolean isKafka() {
            return BROKER_IMAGE.matcher(image).matches()
                    ? !variables.isEmpty() || !imports.isEmpty()
                    : variables.stream()
                            .anyMatch(variable ->
                                    BROKER_VARIABLE.matcher(variable.key()).matches());
        }
    }

    private ComposeFile() {}

    static List<Finding> audit(ConfigFile file) {
        List<Finding> findings = new ArrayList<>();
        List<BrokerRules> nodes = new ArrayList<>();
        for (Service service : services(file)) {
            if (service.isKafka()) {
                nodes.add(new BrokerRules(broker(service)));
            } else {
                service.variables.stream()
                        .filter(variable -> variable.key().contains("KAFKA"))
                        .forEach(variable -> KeyRules.auditedKeyAtEndOf(variable.key())
                                .ifPresent(key -> findings.add(Rule.UNCHECKED.at(
                                        variable.place(),
                                        key,
                                        variable.key()
                                                + " is unchecked: its effect depends on the application in this service.",
                                        "Check the application's own file, with this value in it."))));
            }
        }
        if (nodes.isEmpty()) {
            findings.add(Rule.UNCHECKED.at(
                    file.place(),
                    null,
                    "No service here sets a broker's KAFKA_* variables, so no broker was checked.",
                    "Check the running cluster with --bootstrap-server."));
        }
        int brokers =
                (int) nodes.stream().filter(node -> !node.isControllerOnly()).count();
        for (BrokerRules node : nodes) {
            if (nodes.stream().noneMatch(BrokerRules::isController)) {
                node.noteMissingController();
            }
            node.noteTooFewBrokers(brokers);
            findings.addAll(node.check());
        }
        return findings;
    }

    private static List<Service> services(ConfigFile file) {
        Map<String, Service> services = new LinkedHashMap<>();
        file.settings().forEach(setting -> {
            Matcher entry = ENTRY.matcher(setting.key());
            if (entry.matches()) {
                Place place = setting.place().within("service " + entry.group(1));
                Service service = services.computeIfAbsent(entry.group(1), name -> new Service(place));
                String value = WITH_DEFAULT.matcher(setting.value()).replaceAll("$1");
                switch (entry.group(2)) {
                    case "image" -> service.image = value;
                    case "environment" -> service.variables.add(variable(String.valueOf(entry.group(3)), value, place));
                    default -> service.imports.add(new Setting(entry.group(2), value, place));
                }
            }
        });
        return List.copyOf(services.values());
    }

    /** An environment is a map, or a list of NAME=value. A variable without a value comes from the shell. */
    private static Setting variable(String nameOrIndex, String text, Place place) {
        String[] pair = nameOrIndex.endsWith("]") ? text.split("=", 2) : new String[] {nameOrIndex, text};
        return new Setting(pair[0], pair.length == 1 || pair[1].isEmpty() ? "${" + pair[0] + "}" : pair[1], place);
    }

    private static Component broker(Service service) {
        boolean isBitnami = service.image.contains("bitnami");
        boolean isOfficial = service.image.contains("apache/") || service.image.contains("confluentinc/");
        List<Setting> settings = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (Setting variable : service.variables) {
            String name = variable.key();
            if (!name.startsWith(PREFIX)) {
                continue;
            }
            boolean forBitnami = name.startsWith(BITNAMI_PREFIX);
            String rest = name.substring((forBitnami ? BITNAMI_PREFIX : PREFIX).length());
            Setting setting = variable.named(keyOf(rest));
            if (!(forBitnami ? isOfficial : isBitnami)) {
                if (Role.BROKER.reads(setting.key())
                        || !FOR_THE_IMAGE.matcher(name).matches()) {
                    settings.add(setting);
                }
            } else if (Role.AUDITED_KEYS.contains(setting.key())) {
                findings.add(Rule.IGNORED_KEY.at(
                        setting.place(),
                        setting.key(),
                        name + " has no effect: this image uses another prefix.",
                        "Write " + (forBitnami ? PREFIX : BITNAMI_PREFIX) + rest + "."));
            }
        }
        Component broker = new Component(Role.BROKER, service.place, settings);
        findings.forEach(broker::report);
        KeyRules.check(settings, List.of(Role.BROKER)).forEach(broker::report);
        service.imports.forEach(imported -> broker.report(Rule.UNCHECKED.at(
                imported.place(),
                null,
                "The variables that come through " + imported.key() + " are unchecked.",
                "Check the output of `docker compose config`.")));
        return broker;
    }

    /** One underscore stands for a dot, two for an underscore and three for a dash. */
    private static String keyOf(String variable) {
        return variable.toLowerCase(Locale.ROOT)
                .replace('_', '.')
                .replace("...", "-")
                .replace("..", "_");
    }
}
