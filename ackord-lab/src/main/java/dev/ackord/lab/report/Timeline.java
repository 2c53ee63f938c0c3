package dev.ackord.lab.report;

import dev.ackord.lab.Event;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.Trace;
import dev.ackord.lab.Trace.Fate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Draws the recorded events of one run as an SVG with a lane for each kind. */
final class Timeline {
    private static final int WIDTH = 1040;
    private static final int LEFT = 76;
    private static final int RIGHT = 16;
    private static final int ROW = 20;
    private static final int LANE_GAP = 6;
    private static final int AXIS = 20;
    private static final double LETTER = 6.4;
    private static final int NARROWEST_BAR = 4;
    /** Records that follow each other more closely are drawn as one bar. */
    private static final long BURST_GAP_MILLIS = 450;

    /** A labelled bar. */
    private record Mark(long from, long to, String style, String label) {}

    /** The pixels that a mark and its label take. */
    private record Span(int from, int to) {
        boolean touches(Span other) {
            return from <= other.to && other.from <= to;
        }
    }

    /** One record at one moment. */
    private record Moment(long millis, Fate fate) {}

    private final RunResult run;
    private final long duration;
    private final Html lanes = new Html();
    private int top = AXIS;

    private Timeline(RunResult run, long duration) {
        this.run = run;
        this.duration = Math.max(duration, 1);
    }

    /** The runs of one scenario are given the same duration, so that they can be compared. */
    static Html draw(RunResult run, long duration) {
        return new Timeline(run, duration).draw();
    }

    private Html draw() {
        states("leader", Event.Kind.LEADER);
        states("ISR", Event.Kind.ISR);
        marks("faults", moments(Event.Kind.FAULT, "fault", ""));
        marks("sends", sends());
        marks("handled", deliveries());
        marks("commits", moments(Event.Kind.COMMIT, "commit", "offset "));
        return new Html()
                .add(
                        "<svg viewBox='0 0 %s %s' role='img' aria-label='Timeline of %s'>%s%s</svg>",
                        WIDTH, top, run.setup().label(), grid(), lanes);
    }

    private Html grid() {
        var grid = new Html();
        long step = duration <= 2_000 ? 200 : 1_000 * (duration / 15_000 + 1);
        for (long millis = 0; millis <= duration; millis += step) {
            grid.add("<path class='grid' d='M%s %sV%s'/>", x(millis), AXIS - 4, top)
                    .add(
                            "<text class='axis' x='%s' y='11'>%s</text>",
                            x(millis), Html.seconds(millis).replace(".0", ""));
        }
        for (Event fault : events(Event.Kind.FAULT)) {
            grid.add("<path class='fault-line' d='M%s %sV%s'/>", x(fault.millis()), AXIS - 4, top);
        }
        return grid;
    }

    /** Each value lasts until the next. One that differs from the first is drawn as a change. */
    private void states(String name, Event.Kind kind) {
        List<Event> events = events(kind);
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            int from = x(event.millis());
            int width = Math.max(x(i + 1 < events.size() ? events.get(i + 1).millis() : run.millis()) - from - 1, 1);
            boolean offline = event.text().equals(Event.NO_LEADER);
            String style = event.text().equals(events.get(0).text()) ? "usual" : "changed";
            String label = kind == Event.Kind.LEADER && !offline ? "broker " + event.text() : event.text();
            lanes.add(
                    "<rect class='%s' x='%s' y='%s' width='%s' height='%s' rx='3'><title>%s</title></rect>",
                    offline ? "offline" : style, from, top, width, ROW - 2, event.sentence());
            if (width(label) + 8 < width) {
                lanes.add("<text x='%s' y='%s'>%s</text>", from + 6, top + 13, label);
            }
        }
        closeLane(name, 1);
    }

    /** A mark goes into the first row in which neither it nor its label touches another. */
    private void marks(String name, List<Mark> marks) {
        List<List<Span>> rows = new ArrayList<>();
        for (Mark mark : marks) {
            int from = x(mark.from());
            int to = Math.max(x(mark.to()), from + NARROWEST_BAR);
            int labelWidth = width(mark.label()) + 5;
            boolean labelFollows = to + labelWidth <= WIDTH;
            Span span = labelFollows ? new Span(from, to + labelWidth) : new Span(from - labelWidth, to);
            int y = top + ROW * place(span, rows);
            lanes.add(
                            "<rect class='%s' x='%s' y='%s' width='%s' height='%s' rx='2'/>",
                            mark.style(), from, y + 1, to - from, ROW - 4)
                    .add(
                            "<text class='label' x='%s' y='%s' text-anchor='%s'>%s</text>",
                            labelFollows ? to + 5 : from - 5, y + 13, labelFollows ? "start" : "end", mark.label());
        }
        if (!marks.isEmpty()) {
            closeLane(name, rows.size());
        }
    }

    private static int place(Span span, List<List<Span>> rows) {
        int row = 0;
        while (row < rows.size() && rows.get(row).stream().anyMatch(span::touches)) {
            row++;
        }
        if (row == rows.size()) {
            rows.add(new ArrayList<>());
        }
        rows.get(row).add(span);
        return row;
    }

    private void closeLane(String name, int rows) {
        lanes.add("<text class='lane' x='0' y='%s'>%s</text>", top + 13, name);
        top += rows * ROW + LANE_GAP;
    }

    private List<Mark> moments(Event.Kind kind, String style, String prefix) {
        return events(kind).stream()
                .map(event -> new Mark(event.millis(), event.millis(), style, prefix + event.text()))
                .toList();
    }

    private List<Mark> sends() {
        return bursts(
                run.traces().stream()
                        .map(trace -> new Moment(trace.sentAt(), trace.fate()))
                        .toList(),
                "sent");
    }

    /** A duplicate's first delivery was a proper one. */
    private List<Mark> deliveries() {
        List<Moment> moments = new ArrayList<>();
        for (Trace trace : run.traces()) {
            for (int i = 0; i < trace.deliveredAt().size(); i++) {
                boolean proper = i == 0 && trace.fate() == Fate.DUPLICATED;
                moments.add(new Moment(trace.deliveredAt().get(i), proper ? Fate.FINE : trace.fate()));
            }
        }
        return bursts(moments, "handled");
    }

    private static List<Mark> bursts(List<Moment> moments, String verb) {
        Map<Fate, List<Long>> open = new EnumMap<>(Fate.class);
        List<Mark> marks = new ArrayList<>();
        for (Moment moment : moments.stream()
                .sorted(Comparator.comparingLong(Moment::millis))
                .toList()) {
            List<Long> burst = open.computeIfAbsent(moment.fate(), fate -> new ArrayList<>());
            if (!burst.isEmpty() && moment.millis() - burst.get(burst.size() - 1) > BURST_GAP_MILLIS) {
                marks.add(mark(burst, moment.fate(), verb));
                burst.clear();
            }
            burst.add(moment.millis());
        }
        open.forEach((fate, burst) -> marks.add(mark(burst, fate, verb)));
        marks.sort(Comparator.comparingLong(Mark::from));
        return marks;
    }

    private static Mark mark(List<Long> burst, Fate fate, String verb) {
        String label = burst.size() + " " + verb + (fate == Fate.FINE ? "" : ": " + fate.words());
        return new Mark(burst.get(0), burst.get(burst.size() - 1), Html.cssClass(fate), label);
    }

    private List<Event> events(Event.Kind kind) {
        return run.events().stream().filter(event -> event.kind() == kind).toList();
    }

    private int x(long millis) {
        return LEFT + (int) (millis * (WIDTH - LEFT - RIGHT) / duration);
    }

    private static int width(String label) {
        return (int) (label.length() * LETTER);
    }
}
