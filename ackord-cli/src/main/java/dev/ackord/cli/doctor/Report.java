package dev.ackord.cli.doctor;

import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

/** The verdict and the findings, as text and as JSON. */
final class Report {
    private static final int MAX_PLACES_NAMED = 10;
    private static final int WIDTH = 100;

    record Document(List<String> verdict, List<Entry> findings, List<TopicAudit.Tolerance> topics) {}

    record Entry(
            String rule,
            String severity,
            @Nullable String key,
            @Nullable String file,
            @Nullable Integer line,
            String place,
            String message,
            String fix,
            @Nullable String scenario) {}

    private final List<Finding> findings;
    private final List<TopicAudit.Tolerance> topics;

    Report(Collection<Finding> findings, List<TopicAudit.Tolerance> topics) {
        this.findings = findings.stream()
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
        this.topics = topics;
    }

    boolean hasProblems() {
        return count(Severity.INFO) < findings.size();
    }

    Document document() {
        return new Document(
                verdict(),
                findings.stream()
                        .map(finding -> new Entry(
                                finding.rule().toString(),
                                finding.severity().toString(),
                                finding.key(),
                                finding.place().file(),
                                finding.place().line(),
                                finding.place().toString(),
                                finding.message(),
                                finding.fix(),
                                finding.rule().scenario))
                        .toList(),
                topics);
    }

    void print(PrintWriter out) {
        if (!topics.isEmpty()) {
            printTopics(out);
        }
        // Three brokers or a hundred topics with the same fault make one paragraph.
        findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.rule(), finding.severity(), finding.message(), finding.fix()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(alike -> print(out, alike));
        out.println("Verdict: " + String.join(", ", verdict()).replace('-', ' ') + ". "
                + Text.count(count(Severity.ERROR), "error") + ", " + Text.count(count(Severity.WARNING), "warning")
                + ", " + Text.count(count(Severity.INFO), "note") + ".");
    }

    private List<String> verdict() {
        Set<Risk> risks = EnumSet.noneOf(Risk.class);
        findings.stream().map(Finding::risk).filter(Objects::nonNull).forEach(risks::add);
        if (risks.isEmpty()) {
            return List.of(hasProblems() ? Risk.UNKNOWN.toString() : "clean");
        }
        return risks.stream().map(Risk::toString).toList();
    }

    private void printTopics(PrintWriter out) {
        Table table = new Table(
                "TOPIC", "PARTITIONS", "REPLICAS", "IN SYNC", "MIN IN SYNC", "WRITES SURVIVE", "DATA SURVIVES");
        for (TopicAudit.Tolerance topic : topics) {
            table.row(
                    topic.topic(),
                    topic.partitions(),
                    topic.replicas(),
                    topic.inSync(),
                    topic.minInSync(),
                    Boolean.FALSE.equals(topic.writable()) ? "stopped" : topic.writesSurvive(),
                    topic.dataSurvives());
        }
        table.print(out);
        out.println("The last two columns count the brokers that the topic can lose.");
        out.println();
    }

    private static void print(PrintWriter out, List<Finding> alike) {
        Finding first = alike.get(0);
        Style style = switch (first.severity()) {
            case ERROR -> Style.fg_red;
            case WARNING -> Style.fg_yellow;
            case INFO -> Style.faint;
        };
        String places = Text.some(
                alike.stream()
                        .map(finding -> finding.place().toString())
                        .distinct()
                        .toList(),
                MAX_PLACES_NAMED);
        out.println(Output.styled(style, first.severity().toString()) + " [" + first.rule() + "] " + Text.safe(places));
        paragraph(out, first.message());
        paragraph(out, "Fix: " + first.fix());
        if (first.rule().scenario != null) {
            paragraph(out, "See: ackord lab run " + first.rule().scenario);
        }
        out.println();
    }

    private static void paragraph(PrintWriter out, String text) {
        WordUtils.wrap(Text.safe(text), WIDTH, "\n", false).lines().forEach(line -> out.println("  " + line));
    }

    private long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }
}
