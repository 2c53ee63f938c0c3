package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.DatabaseContract.await;

import dev.ackord.jdbc.TestDatabase;
import dev.ackord.jdbc.bank.Instance.Service;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;

/** Three brokers, two databases and two instances of each service, and the ways to hurt them. */
final class Bank implements AutoCloseable {
    final TestDatabase tellers;
    final TestDatabase books;
    final KafkaCluster kafka;
    final Consumer<String> log;
    private final DatabaseKind kind;
    private final Map<Service, List<ChildJvm>> instances = new EnumMap<>(Service.class);
    private Duration retention = Duration.ofDays(365);
    private boolean sparesVeterans;

    Bank(DatabaseKind kind, Consumer<String> log) {
        this.log = log;
        this.kind = kind;
        tellers = new TestDatabase(kind);
        books = new TestDatabase(kind);
        kafka = KafkaCluster.builder().brokers(3).quickFailover().start();
    }

    /** Opens a bank that purges its inbox, and never kills the {@link #veteran} of a service. */
    void openForSoak(Duration inboxRetention) throws SQLException {
        retention = inboxRetention;
        sparesVeterans = true;
        open();
    }

    void open() throws SQLException {
        for (TestDatabase database : List.of(tellers, books)) {
            database.execute("CREATE TABLE account (id INTEGER PRIMARY KEY, balance BIGINT, version INTEGER)");
            for (int account = 0; account < Transfer.ACCOUNTS; account++) {
                database.execute("INSERT INTO account VALUES (?, 0, 0)", account);
            }
        }
        tellers.execute("CREATE TABLE request (id INTEGER PRIMARY KEY, transfer VARCHAR(100), done INTEGER)");
        tellers.execute("CREATE INDEX waiting ON request (done, id)");
        books.execute(
                "CREATE TABLE entry (seq " + TestDatabase.serial(kind) + ", account INTEGER, event VARCHAR(100))");
        for (String topic : List.of(Instance.MOVEMENTS, Instance.ENRICHED)) {
            kafka.createTopic(topic, 4);
            kafka.createTopic(topic + "-dlt", 1);
        }
        for (Service service : Service.values()) {
            instances.put(service, new ArrayList<>(List.of(start(service), start(service))));
        }
    }

    private ChildJvm start(Service service) {
        return ChildJvm.of(Instance.class)
                .name(service.name())
                .jvmOptions("-Xmx128m")
                .arguments(service.name(), kafka.bootstrapServers(), tellers.url(), books.url(), retention.toString())
                .start();
    }

    void awaitFirstEntry() {
        await().until(() -> books.count("entry") > 0);
    }

    ChildJvm veteran(Service service) {
        return instances.get(service).get(0);
    }

    void killInstance(Service service, Random random) {
        int which = sparesVeterans ? 1 : random.nextInt(2);
        ChildJvm victim = instances.get(service).get(which);
        requireAlive(victim);
        dismiss(service, victim);
        instances.get(service).set(which, start(service));
    }

    /** Freezes a listener until its group has evicted it, and the other has had time to work in its place. */
    void freezeListener(Service service, Random random, Runnable meanwhile) {
        ChildJvm victim = instances.get(service).get(random.nextInt(2));
        awaitMembers(service, 2);
        victim.freeze();
        awaitMembers(service, 1);
        meanwhile.run();
        victim.thaw();
    }

    /** Freezes a teller while {@code meanwhile} runs, which should outlast its relay's lease. */
    void freezeTeller(Random random, Runnable meanwhile) {
        ChildJvm victim = instances.get(Service.TELLER).get(random.nextInt(2));
        victim.freeze();
        meanwhile.run();
        victim.thaw();
    }

    private void awaitMembers(Service service, int count) {
        await().alias(count + " members in " + service).ignoreExceptions().until(() -> {
            ConsumerGroupDescription group = kafka.admin()
                    .describeConsumerGroups(List.of(service.name()))
                    .all()
                    .get()
                    .get(service.name());
            return group.groupState() == GroupState.STABLE && group.members().size() == count;
        });
    }

    void killBroker(Random random, Runnable meanwhile) {
        kafka.awaitInSync();
        Broker victim = kafka.brokers().get(random.nextInt(3));
        victim.kill();
        meanwhile.run();
        victim.start();
    }

    void restartDatabase() {
        TestDatabase.server(kind).restart();
    }

    void requireAllAlive() {
        instances.values().forEach(pair -> pair.forEach(Bank::requireAlive));
    }

    private static void requireAlive(ChildJvm instance) {
        if (!instance.isAlive()) {
            throw new AssertionError("An instance ended by itself:\n" + String.join("\n", instance.errorLines()));
        }
    }

    private void dismiss(Service service, ChildJvm instance) {
        instance.kill();
        instance.errorLines().forEach(line -> log.accept(service + " " + instance.pid() + ": " + line));
    }

    @Override
    public void close() {
        instances.forEach((service, pair) -> pair.forEach(instance -> dismiss(service, instance)));
        kafka.close();
        tellers.close();
        books.close();
    }
}
