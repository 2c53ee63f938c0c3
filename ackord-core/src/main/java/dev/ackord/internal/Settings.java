package dev.ackord.internal;

import dev.ackord.AckordException;
import dev.ackord.publish.Durability;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** The user's Kafka settings, dealt out to each kind of client. */
final class Settings {
    private enum Kind {
        PRODUCER("producer.", ProducerConfig.configNames()),
        CONSUMER("consumer.", ConsumerConfig.configNames()),
        ADMIN("admin.", AdminClientConfig.configNames());

        private final String prefix;

        @SuppressWarnings("ImmutableEnumChecker") // Set.copyOf is immutable.
        private final Set<String> names;

        Kind(String prefix, Set<String> names) {
            this.prefix = prefix;
            this.names = Set.copyOf(names);
        }

        boolean claims(String key) {
            return names.contains(key) || key.startsWith(prefix);
        }
    }

    private final Map<String, Object> all;

    Settings(Map<String, ?> settings) {
        all = new HashMap<>(settings);
        if (bootstrapServers().isBlank()) {
            throw new AckordException("The setting bootstrap.servers is missing. Give it as host:port.");
        }
    }

    String bootstrapServers() {
        Object servers = forAdmin().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
        if (servers instanceof Collection<?> list) {
            return list.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        return servers == null ? "" : servers.toString();
    }

    Map<String, Object> forAdmin() {
        return select(Kind.ADMIN);
    }

    Map<String, Object> forConsumer() {
        return select(Kind.CONSUMER);
    }

    /** Refuses what is weaker than {@code durability}, and overrides the rest. */
    Map<String, Object> forProducer(Durability durability) {
        Map<String, Object> settings = select(Kind.PRODUCER);
        String acks = switch (durability) {
            case REPLICATED, ANY_TOPIC, WITHOUT_IDEMPOTENCE -> "all";
            case LEADER_ONLY -> "1";
            case FIRE_AND_FORGET -> "0";
        };
        boolean idempotent = durability == Durability.REPLICATED || durability == Durability.ANY_TOPIC;
        if (!acks.equals("0")) {
            refuse(settings, "acks", "0"::equals, "loses records without an error", Durability.FIRE_AND_FORGET);
        }
        if (acks.equals("all")) {
            refuse(settings, "acks", "1"::equals, "loses records when a leader dies", Durability.LEADER_ONLY);
        }
        if (idempotent) {
            String harm = "rules out idempotence, without which retries duplicate and reorder records";
            Durability weaker = Durability.WITHOUT_IDEMPOTENCE;
            refuse(settings, "enable.idempotence", "false"::equals, harm, weaker);
            refuse(settings, "retries", "0"::equals, harm, weaker);
            refuse(settings, "max.in.flight.requests.per.connection", Settings::isAboveFive, harm, weaker);
        }
        settings.put(ProducerConfig.ACKS_CONFIG, acks);
        settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, idempotent);
        return settings;
    }

    private static boolean isAboveFive(String number) {
        return number.matches("\\d{1,9}") && Integer.parseInt(number) > 5;
    }

    private static void refuse(
            Map<String, Object> settings, String key, Predicate<String> isWeak, String harm, Durability weaker) {
        String value = String.valueOf(settings.get(key)).trim().toLowerCase(Locale.ROOT);
        if (isWeak.test(value)) {
            throw new AckordException(key + "=" + value + " " + harm + ". Remove the setting, or accept that for a"
                    + " publisher with Durability." + weaker + ".");
        }
    }

    /** A key that no client knows goes to all, since it may be meant for a plug-in such as a login handler. */
    private Map<String, Object> select(Kind kind) {
        Map<String, Object> selected = new HashMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(kind.prefix)) {
                selected.put(key.substring(kind.prefix.length()), value);
            } else if (kind.claims(key) || Arrays.stream(Kind.values()).noneMatch(other -> other.claims(key))) {
                selected.putIfAbsent(key, value);
            }
        });
        return selected;
    }
}
