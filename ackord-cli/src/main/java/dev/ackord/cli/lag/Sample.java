package dev.ackord.cli.lag;

import java.time.Duration;
import java.util.List;

/** What was seen over one sample: the group several times, and the logs at the start and at the end. */
record Sample(List<GroupView> views, LogView logsBefore, LogView logsAfter) {
    GroupView first() {
        return views.get(0);
    }

    GroupView last() {
        return views.get(views.size() - 1);
    }

    Duration length() {
        return Duration.between(first().time(), last().time());
    }
}
