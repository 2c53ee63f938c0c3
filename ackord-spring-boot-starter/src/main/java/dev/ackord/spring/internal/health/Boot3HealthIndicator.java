package dev.ackord.spring.internal.health;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;

/** The {@link HealthReport} in Boot 3's types. */
public record Boot3HealthIndicator(ConfigurableListableBeanFactory beans) implements HealthIndicator {
    @Override
    public Health health() {
        HealthReport report = HealthReport.of(beans);
        return (report.up() ? Health.up() : Health.down())
                .withDetails(report.details())
                .build();
    }
}
