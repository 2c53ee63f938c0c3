package dev.ackord.internal;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.Telemetry;
import dev.ackord.publish.Durability;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What everything made by one {@link Ackord} shares: settings, the admin client, and being closed together. */
public final class Clients {
    private static final Logger LOG = LoggerFactory.getLogger(Ackord.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ADMIN_TIMEOUT = Duration.ofSeconds(60);

    private static volatile @Nullable Function<Ackord, Clients> accessor;

    private final Settings settings;
    private final Telemetry telemetry;
    private final Admin admin;
    private final Answers answers;
    private final Topics topics;
    private final Resources resources = new Resources();

    private Clients(Settings settings, Telemetry telemetry) {
        this.settings = settings;
        this.telemetry = Objects.requireNonNull(telemetry, "telemetry");
        this.admin = create(() -> Admin.create(settings.forAdmin()));
        this.answers = new Answers(settings.bootstrapServers(), ADMIN_TIMEOUT);
        this.topics = new Topics(admin, answers);
    }

    /** Wrong credentials never mend themselves, so they fail here; a cluster that is down may come back. */
    public static Clients connect(Map<String, ?> settings, Telemetry telemetry) {
        Clients clients = unchecked(settings, telemetry);
        try {
            new Brokers(clients.admin, clients.answers.within(CONNECT_TIMEOUT)).live();
        } catch (RuntimeException e) {
            if (!(e.getCause() instanceof RetriableException)) {
                clients.close();
                throw e;
            }
            LOG.warn("{} Going on, since it may come up later.", e.getMessage());
        }
        return clients;
    }

    public static Clients unchecked(Map<String, ?> settings, Telemetry telemetry) {
        return new Clients(new Settings(settings), telemetry);
    }

    /** The way in for Ackord's other modules, which keeps this class out of {@link Ackord}'s methods. */
    public static Clients of(Ackord ackord) {
        return Objects.requireNonNull(accessor).apply(ackord);
    }

    /** Called once, as {@link Ackord} is loaded. */
    public static void reachThrough(Function<Ackord, Clients> field) {
        accessor = field;
    }

    /** A mutable copy of the user's settings for consumers, with no defaults added. */
    public Map<String, Object> consumerSettings() {
        return settings.forConsumer();
    }

    /** A mutable copy of the user's settings for producers, with acks=all and idempotence. Weaker ones are refused. */
    public Map<String, Object> producerSettings() {
        return producerSettings(Durability.REPLICATED);
    }

    public Map<String, Object> producerSettings(Durability durability) {
        return settings.forProducer(durability);
    }

    /** The shared admin client. Do not close it. */
    public Admin admin() {
        return admin;
    }

    public Topics topics() {
        return topics;
    }

    public Telemetry telemetry() {
        return telemetry;
    }

    /** Closes the resource with the {@link Ackord}, unless it is disowned first. */
    public void own(AutoCloseable resource) {
        if (!resources.add(resource)) {
            throw new IllegalStateException("This Ackord is closed.");
        }
    }

    /** As {@link #own}, but closes the resource if it comes too late. */
    public <T extends AutoCloseable> T adopt(T resource) {
        try {
            own(resource);
            return resource;
        } catch (IllegalStateException e) {
            Resources.closeAll(List.of(resource));
            throw e;
        }
    }

    public void disown(AutoCloseable resource) {
        resources.remove(resource);
    }

    public void close() {
        Resources.closeAll(List.of(resources, () -> admin.close(Duration.ZERO)));
    }

    /** Makes a Kafka client, bringing the reason for a failure up from under "Failed to construct". */
    public static <T> T create(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (KafkaException e) {
            List<Throwable> causes = Failures.causes(e);
            Throwable reason = causes.get(Math.min(1, causes.size() - 1));
            Throwable root = causes.get(causes.size() - 1);
            String detail = reason.getMessage() + (root.equals(reason) ? "" : " (" + root + ")");
            throw new AckordException("Kafka's client refuses these settings: " + detail, e);
        }
    }
}
