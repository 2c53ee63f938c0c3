package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Report.format;

import java.util.List;

/** An SVG with a bar for each target, on a log axis. It has its own background, to read on light and dark pages. */
final class Chart {
    private static final int WIDTH = 900;
    private static final int TOP = 48;
    private static final int ROW = 17;
    private static final int LABELS = 430;
    private static final int AXIS = 400;
    private static final double LEAST = 0.125;
    private static final double MOST = 256;

    private Chart() {}

    static String of(List<Verdict> verdicts) {
        int bottom = TOP + ROW * verdicts.size();
        StringBuilder svg = new StringBuilder(format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
                font-family="sans-serif" font-size="11" fill="#1f2328">
                <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
                <text x="12" y="20" font-size="13">How many times better Ackord is than the baseline. \
                The black mark is the target, and orange is a miss.</text>
                """, WIDTH, bottom + 10));
        for (double tick = LEAST; tick <= MOST; tick *= 2) {
            svg.append(format(
                    "<path d=\"M%1$.1f %2$dV%3$d\" stroke=\"%4$s\"/>"
                            + "<text x=\"%1$.1f\" y=\"%5$d\" text-anchor=\"middle\">%6$s</text>\n",
                    x(tick),
                    TOP - 3,
                    bottom,
                    tick == 1 ? "#59636e" : "#e1e4e8",
                    TOP - 8,
                    tick < 1 ? "1/" + Math.round(1 / tick) : Math.round(tick)));
        }
        for (int row = 0; row < verdicts.size(); row++) {
            svg.append(bar(verdicts.get(row), TOP + ROW * row));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String bar(Verdict verdict, int y) {
        Target target = verdict.target();
        double gain = target.gain(verdict.ratio());
        double aim = x(target.gain(target.bound()));
        String label = target.subject().name() + " vs " + target.baselineName()
                + (target.kind() == Target.Kind.RATE ? "" : ", " + target.kind().noun());
        return format(
                """
                <g transform="translate(0 %d)"><text x="12" y="11" font-weight="bold">%s</text>\
                <text x="120" y="11">%s</text><rect x="%.1f" y="2" width="%.1f" height="11" fill="%s"/>\
                <path d="M%.1f 0v15" stroke="#1f2328" stroke-width="2"/><text x="%.1f" y="11">%.2f</text></g>
                """,
                y,
                escape(verdict.workload().id()),
                escape(label),
                Math.min(x(1), x(gain)),
                Math.abs(x(gain) - x(1)),
                verdict.isMet() ? "#2f81d6" : "#e8710a",
                aim,
                Math.max(x(Math.max(1, gain)), aim) + 6,
                gain);
    }

    private static double x(double ratio) {
        double shown = Math.max(LEAST, Math.min(MOST, ratio));
        return LABELS + AXIS * Math.log(shown / LEAST) / Math.log(MOST / LEAST);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
