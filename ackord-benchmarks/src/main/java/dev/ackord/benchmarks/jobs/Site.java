package dev.ackord.benchmarks.jobs;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a workload's servers are, and what every consumer is told beyond the defaults. */
public record Site(
        String bootstrapServers, int brokers, @Nullable String jdbcUrl, Map<String, String> consumerSettings)
        implements Serializable {}
