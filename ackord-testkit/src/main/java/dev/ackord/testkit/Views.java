package dev.ackord.testkit;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Gathers the {@link ClusterView}s of the brokers that are neither dead nor frozen. */
final class Views {
    private final List<Broker> brokers;

    /** Takes the cluster's own list, which fills as the brokers are launched. */
    Views(List<Broker> brokers) {
        this.brokers = brokers;
    }

    /** That of the first broker that answers. */
    Optional<ClusterView> first() {
        return responsive().stream().map(Broker::view).flatMap(Optional::stream).findFirst();
    }

    /** Waits until there is a broker to ask, and every one's view meets the condition. */
    void awaitAll(String what, Predicate<ClusterView> condition) {
        Wait.until(what, () -> {
            List<Broker> asked = responsive();
            return !asked.isEmpty()
                    && asked.stream()
                            .allMatch(broker -> broker.view().filter(condition).isPresent());
        });
    }

    /** Empty while the brokers disagree, or know no such partition. */
    Optional<PartitionState> agreed(String topic, int partition) {
        List<Optional<PartitionState>> opinions = responsive().stream()
                .map(broker -> broker.view().flatMap(view -> view.partition(topic, partition)))
                .distinct()
                .toList();
        return opinions.size() == 1 ? opinions.get(0) : Optional.empty();
    }

    private List<Broker> responsive() {
        return brokers.stream().filter(Broker::isResponsive).toList();
    }
}
