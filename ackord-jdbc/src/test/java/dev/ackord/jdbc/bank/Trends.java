package dev.ackord.jdbc.bank;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Readings over a run, and whether they stay flat. Times are shares of the run, from 0 to 1. */
final class Trends {
    /** A figure is flat if it ends below {@code factor} times its settled value, plus {@code slack}. */
    record Gauge(String name, int decimals, double factor, double slack) {
        String show(double value) {
            return String.format(Locale.ROOT, "%,." + decimals + "f", value);
        }
    }

    private record Reading(double time, double value) {}

    private final Map<Gauge, List<Reading>> readings = new LinkedHashMap<>();

    void add(Gauge gauge, double time, double value) {
        readings.computeIfAbsent(gauge, unused -> new ArrayList<>()).add(new Reading(time, value));
    }

    List<String> names() {
        return readings.keySet().stream().map(Gauge::name).toList();
    }

    /** The medians of a stretch, as cells of a Markdown table. */
    String cells(double from, double to) {
        return readings.keySet().stream()
                .map(gauge -> gauge.show(median(gauge, from, to)))
                .collect(joining(" | "));
    }

    /** Compares the last fifth of the run with the second. The first is for pools and tables to fill. */
    List<String> growth() {
        List<String> growth = new ArrayList<>();
        for (Gauge gauge : readings.keySet()) {
            double settled = median(gauge, 0.2, 0.4);
            double last = median(gauge, 0.8, Double.MAX_VALUE);
            if (Double.isNaN(settled + last)) {
                growth.add(gauge.name() + " has too few readings to judge. Run for longer.");
            } else if (last > gauge.factor() * settled + gauge.slack()) {
                growth.add(gauge.name() + " grew from " + gauge.show(settled) + " to " + gauge.show(last) + ".");
            }
        }
        return growth;
    }

    private double median(Gauge gauge, double from, double to) {
        double[] values = readings.get(gauge).stream()
                .filter(reading -> reading.time() >= from && reading.time() < to)
                .mapToDouble(Reading::value)
                .sorted()
                .toArray();
        return values.length == 0 ? Double.NaN : values[values.length / 2];
    }
}
