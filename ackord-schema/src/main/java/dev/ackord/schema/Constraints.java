package dev.ackord.schema;

import static dev.ackord.schema.Change.Severity.BREAKING;
import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.schema.Change.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the limits that two shapes put on a value: ranges, sizes, multiples, patterns and formats. */
record Constraints(String path, Shape written, Shape read, Notes notes) {

    /** A lower limit. An upper one is negated, so that a greater limit is always the stricter. */
    private record Limit(BigDecimal value, boolean exclusive) {
        static final Comparator<Limit> STRICTNESS =
                Comparator.comparing(Limit::value).thenComparing(Limit::exclusive);

        Limit onIntegers() {
            return new Limit(
                    exclusive
                            ? value.setScale(0, RoundingMode.FLOOR).add(ONE)
                            : value.setScale(0, RoundingMode.CEILING),
                    false);
        }
    }

    void compare() {
        switch (written.type()) {
            case INTEGER, NUMBER -> {
                range("minimum", "exclusiveMinimum", ONE);
                range("maximum", "exclusiveMaximum", ONE.negate());
                multiples();
            }
            case STRING -> {
                size("Length", 0, Long.MAX_VALUE);
                text("pattern");
                text("format");
            }
            case ARRAY -> {
                size("Items", 0, Long.MAX_VALUE);
                if (read.values("uniqueItems").anyMatch(JsonNode::asBoolean)
                        && written.values("uniqueItems").noneMatch(JsonNode::asBoolean)) {
                    stricter("uniqueItems");
                }
            }
            case OBJECT ->
                size(
                        "Properties",
                        written.required().size(),
                        written.isMap()
                                ? Long.MAX_VALUE
                                : (long) written.declared().size()
                                        + written.mentioned().size());
            default -> {}
        }
    }

    private void range(String inclusive, String exclusive, BigDecimal sign) {
        Optional<Limit> needed = limit(read, inclusive, exclusive, sign);
        Optional<Limit> kept = limit(written, inclusive, exclusive, sign);
        if (needed.isPresent() && (kept.isEmpty() || Limit.STRICTNESS.compare(kept.get(), needed.get()) < 0)) {
            stricter(inclusive, exclusive);
        }
    }

    private Optional<Limit> limit(Shape shape, String inclusive, String exclusive, BigDecimal sign) {
        return shape.parts().stream()
                // In draft 4 the exclusive keyword is a flag on the inclusive one.
                .flatMap(part -> Stream.of(inclusive, exclusive)
                        .filter(keyword -> part.path(keyword).isNumber())
                        .map(keyword -> new Limit(
                                part.get(keyword).decimalValue().multiply(sign),
                                keyword.equals(exclusive)
                                        || part.path(exclusive).booleanValue())))
                .map(limit -> written.type() == Shape.Type.INTEGER ? limit.onIntegers() : limit)
                .max(Limit.STRICTNESS);
    }

    private void multiples() {
        List<BigDecimal> steps = Stream.concat(
                        written.values("multipleOf").map(JsonNode::decimalValue),
                        written.type() == Shape.Type.INTEGER ? Stream.of(ONE) : Stream.empty())
                .toList();
        if (!read.values("multipleOf")
                .allMatch(needed -> steps.stream()
                        .anyMatch(step -> step.remainder(needed.decimalValue()).compareTo(ZERO) == 0))) {
            stricter("multipleOf");
        }
    }

    private void size(String unit, long fewest, long most) {
        long least = written.values("min" + unit).map(JsonNode::asLong).reduce(fewest, Math::max);
        long greatest = written.values("max" + unit).map(JsonNode::asLong).reduce(most, Math::min);
        if (read.values("min" + unit).anyMatch(limit -> limit.asLong() > least)) {
            stricter("min" + unit);
        }
        if (read.values("max" + unit).anyMatch(limit -> limit.asLong() < greatest)) {
            stricter("max" + unit);
        }
    }

    private void text(String keyword) {
        List<JsonNode> kept = written.values(keyword).toList();
        if (read.values(keyword).allMatch(kept::contains)) {
            return;
        }
        if (kept.isEmpty()) {
            stricter(keyword);
        } else {
            notes.changed(
                    path,
                    Kind.UNDECIDED,
                    Change.Severity.UNDECIDED,
                    keyword,
                    describe(written, keyword),
                    describe(read, keyword));
        }
    }

    private void stricter(String... keywords) {
        notes.changed(
                path,
                Kind.CONSTRAINT_CHANGED,
                BREAKING,
                keywords[0],
                describe(written, keywords),
                describe(read, keywords));
    }

    private static String describe(Shape shape, String... keywords) {
        String values = Stream.of(keywords)
                .flatMap(keyword -> shape.values(keyword)
                        .map(value -> keyword.equals(keywords[0]) ? value.toString() : keyword + " " + value))
                .collect(Collectors.joining(" and "));
        return values.isEmpty() ? "none" : values;
    }
}
