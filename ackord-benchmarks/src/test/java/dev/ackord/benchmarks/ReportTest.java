package dev.ackord.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Sink;
import dev.ackord.benchmarks.jobs.Trickle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private final Entry ackord = Entry.ackord("", pass -> null);
    private final Entry one = Entry.peer("One", pass -> null);
    private final Entry other = Entry.peer("Other", pass -> null);
    private final Entry unmeasured = Entry.limit("Raw", pass -> null);

    @Test
    void comparesMedianRatesWithTheFastestPeer() {
        List<String> lines = report(
                new Drain(Sink.handler()),
                Target.rate(ackord, 3, one),
                Target.rate(ackord, 1, other),
                Target.rate(ackord, 0.9, unmeasured));

        assertThat(lines)
                .contains(
                        "| Ackord | 300 | 100 to 9,000 | 3 | 2.0 | 64 | 0.75 |  |",
                        "| One | 100 | 50 to 150 | 2 | 2.0 | 64 | 0.25 |  |",
                        "- Met (3.00). Ackord: at least 3.00 times the rate of One.",
                        "- **Missed** (0.75). Ackord: at least 1.00 times the rate of Other.",
                        "- Not measured. Ackord: at least 0.90 times the rate of Raw.");
    }

    @Test
    void takesLessLatencyForBetter() {
        List<String> lines =
                report(new Trickle(1), Target.latency(ackord, 1.25, one), Target.latency(ackord, 1, other));

        assertThat(lines)
                .contains(
                        "| Ackord | 300 | 100 to 9,000 | 3 | 2.0 | 64 | 3.00 |  |",
                        "- **Missed** (3.00). Ackord: at most 1.25 times the latency of One.",
                        "- Met (0.75). Ackord: at most 1.00 times the latency of Other.");
    }

    @Test
    void rewritesOnlyItsOwnSectionOfAPage(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("speed.md"), "Before\n<!-- results:start -->\nStale\n<!-- results:end -->\nAfter\n");
        Page page = new Page("Two cores.");
        page.writeTo(file);
        page.add(measured(new Drain(Sink.handler()), Target.rate(ackord, 3, one), Target.rate(ackord, 1, other)));
        page.writeTo(file);

        assertThat(Files.readAllLines(file))
                .startsWith("Before")
                .endsWith("After")
                .doesNotContain("Stale")
                .containsOnlyOnce(
                        "<!-- results:start -->",
                        "| W | title | Ackord | 300 | One | 100 | 3.00 | ≥ 3.00 |",
                        "| W | title | Ackord | 300 | Other | 400 | **0.75** | ≥ 1.00 |");
        var chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("speed.svg").toFile());
        assertThat(chart.getDocumentElement().getTextContent()).contains("Ackord vs One3.00", "Ackord vs Other0.75");
    }

    /** A run's JVM finds its work by these names. */
    @Test
    void noTwoWorkloadsOrContendersShareAName() {
        assertThat(Workloads.all()).extracting(Workload::id).doesNotHaveDuplicates();
        assertThat(Workloads.all())
                .allSatisfy(workload ->
                        assertThat(workload.entries()).extracting(Entry::name).doesNotHaveDuplicates());
    }

    private List<String> report(Job job, Target... targets) {
        return measured(job, targets).lines();
    }

    private Report measured(Job job, Target... targets) {
        Report report = new Report(new Workload("W", "title", job, 1, targets), OptionalDouble.empty());
        List.of(9000, 100, 300).forEach(score -> report.add(ackord, new Measurement(score, 2, 64)));
        List.of(150, 50).forEach(score -> report.add(one, new Measurement(score, 2, 64)));
        report.add(other, new Measurement(400, 2, 64));
        return report;
    }
}
