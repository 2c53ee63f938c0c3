package dev.ackord.lab.report;

import dev.ackord.lab.Trace.Fate;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Builds markup in which every inserted value stays text. */
final class Html {
    private final StringBuilder markup = new StringBuilder();

    /** Appends the template, with each {@code %s} replaced by a value. Only another {@code Html} goes in unescaped. */
    @SuppressWarnings("AnnotateFormatMethod") // The values are changed on the way.
    Html add(String template, Object... values) {
        markup.append(String.format(
                Locale.ROOT, template, Arrays.stream(values).map(Html::escape).toArray()));
        return this;
    }

    static String cssClass(Fate fate) {
        return fate.name().toLowerCase(Locale.ROOT);
    }

    static String seconds(long millis) {
        return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    }

    private static String escape(Object value) {
        return value instanceof Html ? value.toString() : StringEscapeUtils.escapeXml10(value.toString());
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
