package dev.ackord.spring;

import dev.ackord.spring.internal.Meters;
import dev.ackord.spring.internal.MicrometerMeters;
import dev.ackord.spring.internal.container.RegistrySwap;
import dev.ackord.spring.internal.health.Boot3HealthIndicator;
import dev.ackord.spring.internal.health.Boot4HealthIndicator;
import dev.ackord.spring.internal.inbox.InboxGuard;
import dev.ackord.spring.internal.inbox.InboxInstaller;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.support.KafkaUtils;
import org.springframework.transaction.PlatformTransactionManager;

/** Wires the starter. It names none of Boot's Kafka classes, since they moved between Boot 3 and Boot 4. */
@AutoConfiguration
@ConditionalOnClass(KafkaListener.class)
public class AckordAutoConfiguration {
    /** Present even when the starter is off, since an ignored {@link Inbox} would apply events twice. */
    @Bean
    static InboxGuard ackordInboxGuard() {
        return new InboxGuard();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnProperty(name = "ackord.enabled", matchIfMissing = true)
    @EnableConfigurationProperties(AckordProperties.class)
    static class Enabled {
        @Bean
        static RegistrySwap ackordRegistrySwap(Environment environment) {
            return new RegistrySwap(environment.getProperty("ackord.strict", Boolean.class, false));
        }

        @Bean
        Meters ackordMeters(ApplicationContext context) {
            return KafkaUtils.MICROMETER_PRESENT ? new MicrometerMeters(context) : Meters.NONE;
        }

        @Bean
        InboxInstaller ackordInboxInstaller(
                ListableBeanFactory beans, AckordProperties properties, Meters meters, InboxGuard guard) {
            return new InboxInstaller(beans, properties.inbox(), meters, guard);
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(name = "org.springframework.jdbc.datasource.ConnectionHolder")
        static class WithJdbc {
            /** Lazy, so that an application that injects no outbox gets no tables and no relay. */
            @Bean
            @Lazy
            @ConditionalOnMissingBean
            @DependsOnDatabaseInitialization
            Outbox<?, ?> ackordOutbox(
                    PlatformTransactionManager manager, ProducerFactory<?, ?> producers, Meters meters) {
                Outbox<?, ?> outbox = new Outbox<>(manager, producers, meters.tracing());
                meters.watch(outbox.backlog());
                return outbox;
            }
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
        @ConditionalOnProperty(name = "management.health.ackord.enabled", matchIfMissing = true)
        static class WithBoot4Health {
            @Bean
            Boot4HealthIndicator ackordHealthIndicator(ConfigurableListableBeanFactory beans) {
                return new Boot4HealthIndicator(beans);
            }
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
        @ConditionalOnProperty(name = "management.health.ackord.enabled", matchIfMissing = true)
        static class WithBoot3Health {
            @Bean
            Boot3HealthIndicator ackordHealthIndicator(ConfigurableListableBeanFactory beans) {
                return new Boot3HealthIndicator(beans);
            }
        }
    }
}
