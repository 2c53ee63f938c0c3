package dev.ackord.internal;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.Telemetry;
import dev.ackord.publish.Durability;
import dev.ackord.publish.Publisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What everything made by one {@link Ackord} shares: settings, the admin client, and being closed together. */
public final class Clients {
    private static final Logger LOG = LoggerFactory.getLogger(Ackord.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ADMIN_TIMEOUT = Duration.ofSeconds(60);
    private static final int DEEPEST_CAUSE = 20;

    private static volatile @Nullable Function<Ackord, Clients> accessor;

    private final Settings settings;
    private final Telemetry telemetry;
    private final Admin admin;
    private final Topics topics;
    private final List<AutoCloseable> owned = new ArrayList<>();
    private boolean closed;

    private Clients(Settings settings, Telemetry telemetry) {
        this.settings = settings;
        this.telemetry = Objects.requireNonNull(telemetry, "telemetry");
        this.admin = create(() -> Admin.create(settings.forAdmin()));
        this.topics = new Topics(admin, settings.bootstrapServers(), ADMIN_TIMEOUT);
    }

    /** Wrong credentials never mend themselves, so they fail here; a cluster that is down may come back. */
    public static Clients connect(Map<String, ?> settings, Telemetry telemetry) {
        Clients clients = unchecked(settings, telemetry);
        try {
            clients.topics.within(CONNECT_TIMEOUT).liveBrokers();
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
    public synchronized void own(AutoCloseable resource) {
        if (closed) {
            throw new IllegalStateException("This Ackord is closed.");
        }
        owned.add(resource);
    }

    /** As {@link #own}, but closes the resource if it comes too late. */
    public <T extends AutoCloseable> T adopt(T resource) {
        try {
            own(resource);
            return resource;
        } catch (IllegalStateException e) {
            closeAll(List.of(resource));
            throw e;
        }
    }

    public synchronized void disown(AutoCloseable resource) {
        owned.remove(resource);
    }

    public void close() {
        List<AutoCloseable> open;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            open = new ArrayList<>(owned);
            owned.clear();
        }
        open.sort(Comparator.comparing(resource -> resource instanceof Publisher));
        open.add(() -> admin.close(Duration.ZERO));
        closeAll(open);
    }

    private static void closeAll(List<AutoCloseable> resources) {
        RuntimeException first = null;
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                if (first != null) {
                    first.addSuppressed(e);
                } else {
                    first = e instanceof RuntimeException r ? r : new AckordException("Could not close: " + e, e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Makes a Kafka client, bringing the reason for a failure up from under "Failed to construct". */
    public static <T> T create(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (KafkaException e) {
            List<Throwable> causes = causes(e);
            Throwable reason = causes.get(Math.min(1, causes.size() - 1));
            Throwable root = causes.get(causes.size() - 1);
            String detail = reason.getMessage() + (root.equals(reason) ? "" : " (" + root + ")");
            throw new AckordException("Kafka's client refuses these settings: " + detail, e);
        }
    }

    /** Gives a failure of TLS, authentication or authorization its remedy. Any other is returned as it is. */
    public static RuntimeException explain(RuntimeException failure) {
        if (failure instanceof AckordException) {
            return failure;
        }
        for (Throwable cause : causes(failure)) {
            String said = " (" + cause.getMessage() + "). ";
            if (cause instanceof SslAuthenticationException) {
                return new AckordException(
                        "The TLS handshake with Kafka failed" + said + "Check that the trust store holds the brokers'"
                                + " authority, that their certificates name their hosts, and the key store if they"
                                + " ask for a client certificate.",
                        failure);
            }
            if (cause instanceof AuthenticationException) {
                return new AckordException(
                        "Kafka refused the credentials" + said
                                + "Check sasl.jaas.config, sasl.mechanism and security.protocol.",
                        failure);
            }
            if (cause instanceof AuthorizationException) {
                return new AckordException(
                        "Kafka denied access" + said + "Grant it to this client's principal with kafka-acls.sh.",
                        failure);
            }
        }
        return failure;
    }

    /** The failure and its causes, outermost first. */
    public static List<Throwable> causes(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = failure; cause != null && chain.size() < DEEPEST_CAUSE; cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }
}
