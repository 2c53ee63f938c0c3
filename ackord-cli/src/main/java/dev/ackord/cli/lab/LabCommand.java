package dev.ackord.cli.lab;

import picocli.CommandLine.Command;

@Command(
        name = "lab",
        description = "Watch real brokers lose, repeat and reorder records, and watch the fix hold.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ListCommand.class, RunCommand.class})
public final class LabCommand {}
