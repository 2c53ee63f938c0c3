package dev.ackord.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ackord.lab.Event;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.ScenarioResult;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Trace;
import dev.ackord.lab.Trace.Fate;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** One page that needs no script and no other file. */
public final class HtmlReport {
    private HtmlReport() {}

    public static String render(List<ScenarioResult> results) {
        var body = new Html()
                .add(
                        "<h1>Ackord lab</h1><p class='muted'>Three real brokers. Every count comes from a ledger of what was acknowledged and what arrived.</p>");
        if (results.size() > 1) {
            body.add("%s", contents(results));
        }
        results.forEach(result -> body.add("%s", section(result)));
        return """
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>Ackord lab</title>
                <style>%s</style>
                </head>
                <body>%s</body>
                </html>
                """.formatted(styles(), body);
    }

    private static Html contents(List<ScenarioResult> results) {
        var rows = new Html();
        for (ScenarioResult result : results) {
            var outcomes = new Html();
            result.runs()
                    .forEach(run -> outcomes.add(
                            "<div>%s %s: %s</div>", badge(run), run.setup().label(), outcome(run)));
            rows.add(
                    "<tr><th><a href='#%s'>%s</a></th><td>%s</td></tr>\n",
                    result.scenario().name(), result.scenario().name(), outcomes);
        }
        return new Html().add("<table>%s</table>", rows);
    }

    private static Html section(ScenarioResult result) {
        var scenario = result.scenario();
        var section = new Html()
                .add("<section id='%s'><h2>%s</h2><p>%s</p>", scenario.name(), scenario.name(), scenario.shows())
                .add("<p class='difference'><b>What makes the difference:</b> %s</p>", scenario.difference());
        long longest = result.runs().stream().mapToLong(RunResult::millis).max().orElse(0);
        for (RunResult run : result.runs()) {
            section.add(
                            "\n<article><header><h3>%s %s</h3>%s</header>",
                            badge(run), run.setup().label(), outcome(run))
                    .add(
                            "%s<div class='timeline'>%s</div>%s%s</article>",
                            settings(run), Timeline.draw(run, longest), records(run), story(run));
        }
        return section.add("</section>\n");
    }

    private static Html badge(RunResult run) {
        return new Html().add("<span class='badge'>%s</span>", run.setup().kind());
    }

    private static Html outcome(RunResult run) {
        String harmless = run.setup().kind() == Setup.Kind.RISKY ? "plain" : "good";
        var outcome = new Html().add("<span class='%s'>%s</span>", run.isHarmless() ? harmless : "bad", run.outcome());
        return run.surprise().isEmpty()
                ? outcome
                : outcome.add(" <strong class='bad'>Not as expected: %s</strong>", run.surprise());
    }

    private static Html settings(RunResult run) {
        var settings = new Html();
        run.setup().settings().forEach((key, value) -> settings.add("<code>%s=%s</code> ", key, value));
        return new Html().add("<p class='settings'>%s</p>", settings);
    }

    /** A square for each record, in the order of sending. */
    private static Html records(RunResult run) {
        var squares = new Html();
        for (Trace trace : run.traces()) {
            squares.add(
                    "<i class='%s' title='Record %s: %s'></i>",
                    Html.cssClass(trace.fate()), trace.id(), trace.fate().words());
        }
        var legend = new Html();
        for (Fate fate : Fate.values()) {
            long count =
                    run.traces().stream().filter(trace -> trace.fate() == fate).count();
            if (count > 0) {
                legend.add("<span><i class='%s'></i> %s %s</span>", Html.cssClass(fate), count, fate.words());
            }
        }
        return new Html()
                .add("<div class='records' aria-hidden='true'>%s</div><p class='legend'>%s</p>", squares, legend);
    }

    private static Html story(RunResult run) {
        var lines = new Html();
        for (Event event : run.events()) {
            lines.add("<li><time>%s</time> %s</li>", Html.seconds(event.millis()), event.sentence());
        }
        return new Html().add("<details><summary>The story, step by step</summary><ol>%s</ol></details>", lines);
    }

    private static String styles() {
        try (InputStream styles = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            return new String(styles.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
