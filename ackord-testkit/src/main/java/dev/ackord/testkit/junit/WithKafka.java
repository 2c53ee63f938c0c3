package dev.ackord.testkit.junit;

import dev.ackord.testkit.ClusterBuilder;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Supplies {@link KafkaCluster}, {@link Faults} and {@link Ledger} as parameters of tests, constructors and lifecycle
 * methods.
 *
 * <p>Tests whose annotations are equal share one cluster, and take turns. After each test its faults are healed and its
 * brokers are running again. Topics stay, so take names from {@link KafkaCluster#newTopic}. Each test has its own ledger.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(KafkaExtension.class)
@ResourceLock("dev.ackord.testkit.junit.WithKafka")
public @interface WithKafka {
    int brokers() default 1;

    /** Broker settings, each as {@code key=value}. */
    String[] settings() default {};

    /** See {@link ClusterBuilder#quickFailover()}. */
    boolean quickFailover() default false;
}
