package dev.ackord.cli.lab;

import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Table;
import dev.ackord.lab.scenarios.Scenarios;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List the scenarios.")
final class ListCommand implements Runnable {
    @Mixin
    Output output;

    private record Entry(String name, String shows, String difference) {}

    @Override
    public void run() {
        List<Entry> entries = Scenarios.ALL.stream()
                .map(scenario -> new Entry(scenario.name(), scenario.shows(), scenario.difference()))
                .toList();
        var table = new Table("SCENARIO", "SHOWS");
        entries.forEach(entry -> table.row(entry.name(), entry.shows()));
        output.print(Map.of("scenarios", entries), table::print);
    }
}
