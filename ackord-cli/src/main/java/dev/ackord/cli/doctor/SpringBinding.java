package dev.ackord.cli.doctor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.core.io.Resource;

/** Runs Spring Boot's binder over {@code spring.kafka}, and remembers which names it asked for and which it refused. */
final class SpringBinding {
    static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("spring.kafka");

    /** The properties whose Kafka key is not just their name with dots. */
    private static final Map<String, String> KAFKA_KEYS = Map.of(
            "auto-commit-interval", "auto.commit.interval.ms",
            "fetch-max-wait", "fetch.max.wait.ms",
            "fetch-min-size", "fetch.min.bytes",
            "heartbeat-interval", "heartbeat.interval.ms",
            "max-poll-interval", "max.poll.interval.ms",
            "transaction-id-prefix", "transactional.id");

    private final Map<ConfigurationPropertyName, Setting> settings;
    private final Set<ConfigurationPropertyName> boundNames;
    private final KafkaProperties properties = new KafkaProperties();
    /** Each name to itself, in the spelling of Spring's reference. */
    private final Map<ConfigurationPropertyName, ConfigurationPropertyName> asked = new LinkedHashMap<>();

    private final Set<ConfigurationPropertyName> containers = new HashSet<>();
    private final Set<ConfigurationPropertyName> refused = new HashSet<>();

    /** Takes the settings below {@link #ROOT}, with their placeholders resolved. */
    SpringBinding(Map<ConfigurationPropertyName, Setting> settings) {
        this.settings = settings;
        Map<String, String> source = new HashMap<>();
        Set<ConfigurationPropertyName> sections = new HashSet<>();
        settings.keySet()
                .forEach(name -> IntStream.range(1, name.getNumberOfElements())
                        .mapToObj(name::chop)
                        .forEach(sections::add));
        settings.forEach((name, setting) -> {
            // A section that is empty in one document may be filled in another.
            if (!setting.value().isEmpty() || !sections.contains(name)) {
                source.put(setting.key(), setting.value());
            }
        });
        boundNames = source.keySet().stream().map(SpringDocument::nameOf).collect(Collectors.toSet());
        new Binder(new MapConfigurationPropertySource(source))
                .bind(ROOT, Bindable.ofInstance(properties), new Observer());
    }

    KafkaProperties properties() {
        return properties;
    }

    boolean reads(ConfigurationPropertyName name) {
        return asked.containsKey(name) || containers.stream().anyMatch(container -> container.isAncestorOf(name));
    }

    boolean refused(ConfigurationPropertyName name) {
        return refused.contains(name);
    }

    List<ConfigurationPropertyName> namesAskedFor() {
        return List.copyOf(asked.keySet());
    }

    /** The first setting of a section such as "producer". */
    Optional<Setting> firstIn(String section) {
        ConfigurationPropertyName parent = ROOT.append(section);
        return settings.keySet().stream()
                .filter(parent::isAncestorOf)
                .findFirst()
                .map(settings::get);
    }

    Optional<Setting> get(String property) {
        return Optional.ofNullable(settings.get(ROOT.append(property)));
    }

    /** Kafka's name for a property of a producer or consumer. */
    String kafkaKey(ConfigurationPropertyName name) {
        String last = asked.getOrDefault(name, name).getLastElement(Form.DASHED);
        return KAFKA_KEYS.getOrDefault(last, last.replace('-', '.'));
    }

    /** A client's settings under Kafka's names, the weakest first, as Spring Boot layers them. */
    List<Setting> clientSettings(Role client) {
        KafkaConfigBuilder builder = KafkaConfigBuilder.of(properties);
        Map<String, Object> built = (client == Role.PRODUCER ? builder.producer() : builder.consumer()).build();
        ConfigurationPropertyName section = ROOT.append(client.toString());
        List<Setting> layered = new ArrayList<>(passedThrough("properties"));
        settings.forEach((name, setting) -> {
            String key = kafkaKey(name);
            if (section.isParentOf(name) && asked.containsKey(name) && client.reads(key)) {
                Object value = built.get(key);
                boolean converted = !refused(name)
                        && (value instanceof Number || value instanceof Boolean || value instanceof String);
                layered.add(setting.named(key)
                        .withValue(
                                converted
                                        ? String.valueOf(value)
                                        : refused(name) && !setting.isUnresolved()
                                                ? Setting.REPORTED
                                                : setting.value()));
            }
        });
        layered.addAll(passedThrough(client + ".properties"));
        return layered;
    }

    /** The entries of a map such as "producer.properties", which reach Kafka exactly as they are spelt. */
    List<Setting> passedThrough(String map) {
        ConfigurationPropertyName parent = ROOT.append(map);
        return settings.entrySet().stream()
                .filter(entry -> parent.isAncestorOf(entry.getKey()))
                .map(entry -> entry.getValue()
                        .named(rest(SpringDocument.nameOf(entry.getValue().key()), parent.getNumberOfElements())))
                .toList();
    }

    /** A name as it was written, without its first elements. */
    static String rest(ConfigurationPropertyName name, int skipped) {
        return IntStream.range(skipped, name.getNumberOfElements())
                .mapToObj(i -> name.getElement(i, Form.ORIGINAL))
                .collect(Collectors.joining("."));
    }

    private final class Observer implements BindHandler {
        @Override
        public <T> @Nullable Bindable<T> onStart(
                ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
            asked.put(name, name);
            Class<?> type = target.getType().toClass();
            boolean container = Map.class.isAssignableFrom(type) || List.class.isAssignableFrom(type);
            if (container) {
                containers.add(name);
            }
            if (KafkaProperties.class.equals(type.getNestHost()) && !type.isEnum() && boundNames.contains(name)) {
                // A value in place of a section would end the whole binding.
                refused.add(name);
                return null;
            }
            // Maps are read apart, to keep their lines. Binding a class would load it, and a resource may be an
            // address.
            return container || type == Class.class || type == Resource.class ? null : target;
        }

        @Override
        public @Nullable Object onFailure(
                ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) {
            refused.add(name);
            return null;
        }
    }
}
