package dev.ackord.spring.internal.health;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** The {@link HealthReport} in Boot 4's types. */
public record Boot4HealthIndicator(ConfigurableListableBeanFactory beans) implements HealthIndicator {
    @Override
    public Health health() {
        HealthReport report = HealthReport.of(beans);
        return (report.up() ? Health.up() : Health.down())
                .withDetails(report.details())
                .build();
    }
}
