package dev.ackord.spring.internal.inbox;

import dev.ackord.spring.Inbox;
import dev.ackord.spring.internal.ListenerMethods;
import dev.ackord.spring.internal.TransactionalDatabase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.TransactionManagementConfigurer;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** The database that a listener's inbox lives in, and how its transactions begin. */
record TransactionChoice(TransactionalDatabase database, TransactionDefinition definition) {
    private static final Set<Integer> JOINING = Set.of(
            TransactionDefinition.PROPAGATION_REQUIRED,
            TransactionDefinition.PROPAGATION_SUPPORTS,
            TransactionDefinition.PROPAGATION_MANDATORY,
            TransactionDefinition.PROPAGATION_NESTED);

    /** Throws unless the listener's own {@code @Transactional}, if any, will join the inbox's transaction. */
    static TransactionChoice of(Inbox annotation, ListenerMethods listener, ListableBeanFactory beans) {
        TransactionAttributeSource source = new AnnotationTransactionAttributeSource(false);
        List<TransactionAttribute> attributes = listener.methods().stream()
                .map(method -> source.getTransactionAttribute(method, listener.beanClass()))
                .filter(Objects::nonNull)
                .toList();
        PlatformTransactionManager manager = Stream.concat(
                        Stream.of(annotation.transactionManager()),
                        attributes.stream().map(TransactionAttribute::getQualifier))
                .filter(StringUtils::hasText)
                .findFirst()
                .map(name -> named(name, beans))
                .orElseGet(() -> only(beans));
        for (TransactionAttribute attribute : attributes) {
            Assert.state(
                    JOINING.contains(attribute.getPropagationBehavior()),
                    "Its @Transactional would leave the inbox's transaction. Use Propagation.REQUIRED.");
            Assert.state(
                    manager.equals(managerOf(attribute, beans)),
                    "Its @Transactional uses another transaction manager. Name the same one in both annotations.");
        }
        // A transaction that is joined cannot be given an isolation level or a time-out any more.
        DefaultTransactionDefinition definition = attributes.size() == 1
                ? new DefaultTransactionDefinition(attributes.get(0))
                : new DefaultTransactionDefinition();
        definition.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        definition.setReadOnly(false);
        return new TransactionChoice(TransactionalDatabase.require(manager, "It"), definition);
    }

    private static @Nullable TransactionManager managerOf(TransactionAttribute attribute, ListableBeanFactory beans) {
        String qualifier = attribute.getQualifier();
        if (qualifier != null && !qualifier.isBlank()) {
            return named(qualifier, beans);
        }
        TransactionManagementConfigurer configurer =
                beans.getBeanProvider(TransactionManagementConfigurer.class).getIfUnique();
        return configurer != null
                ? configurer.annotationDrivenTransactionManager()
                : beans.getBeanProvider(TransactionManager.class).getIfUnique();
    }

    private static PlatformTransactionManager named(String name, ListableBeanFactory beans) {
        return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, PlatformTransactionManager.class, name);
    }

    /** Not the primary one: with the ids in one database and the writes in another, nothing would show the fault. */
    private static PlatformTransactionManager only(ListableBeanFactory beans) {
        Map<String, PlatformTransactionManager> managers =
                new TreeMap<>(BeanFactoryUtils.beansOfTypeIncludingAncestors(beans, PlatformTransactionManager.class));
        if (managers.size() > 1) {
            managers.values()
                    .removeIf(manager -> TransactionalDatabase.of(manager).isEmpty());
        }
        Assert.state(!managers.isEmpty(), "There is no transaction manager for a database. Add a DataSource.");
        Assert.state(
                managers.size() == 1,
                () -> "Say which of " + managers.keySet() + " it writes through, with transactionManager = \"...\".");
        return managers.values().iterator().next();
    }
}
