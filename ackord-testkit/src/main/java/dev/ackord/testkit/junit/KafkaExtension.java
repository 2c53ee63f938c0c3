package dev.ackord.testkit.junit;

import dev.ackord.testkit.ClusterBuilder;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Carries out {@link WithKafka}. JUnit closes the clusters when the last test has run. */
final class KafkaExtension implements ParameterResolver, AfterEachCallback {
    private static final Namespace NAMESPACE = Namespace.create(KafkaExtension.class);
    private static final Set<Class<?>> SUPPLIED = Set.of(KafkaCluster.class, Faults.class, Ledger.class);

    /** A constructor gets the same ledger as its test. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return SUPPLIED.contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (type == Ledger.class) {
            return context.getStore(NAMESPACE).computeIfAbsent(context.getUniqueId(), id -> new Ledger());
        }
        KafkaCluster cluster = context.getRoot()
                .getStore(NAMESPACE)
                .computeIfAbsent(nearestAnnotation(context), KafkaExtension::start, KafkaCluster.class);
        return type == Faults.class ? cluster.faults() : cluster;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        KafkaCluster cluster =
                context.getRoot().getStore(NAMESPACE).get(nearestAnnotation(context), KafkaCluster.class);
        if (cluster != null) {
            cluster.restore();
        }
    }

    private static WithKafka nearestAnnotation(ExtensionContext context) {
        Optional<WithKafka> own = AnnotationSupport.findAnnotation(context.getElement(), WithKafka.class);
        return own.orElseGet(() -> nearestAnnotation(context.getParent().orElseThrow()));
    }

    private static KafkaCluster start(WithKafka wanted) {
        ClusterBuilder builder =
                KafkaCluster.builder().brokers(wanted.brokers()).faults();
        if (wanted.quickFailover()) {
            builder.quickFailover();
        }
        for (String setting : wanted.settings()) {
            String[] keyAndValue = setting.split("=", 2);
            if (keyAndValue.length < 2) {
                throw new ExtensionConfigurationException("Write the setting \"" + setting + "\" as key=value");
            }
            builder.set(keyAndValue[0].strip(), keyAndValue[1].strip());
        }
        return builder.start();
    }
}
