package dev.ackord.cli.dlq;

import picocli.CommandLine.Command;

@Command(
        name = "dlq",
        description = "List, show and replay the dead letters of Ackord and Spring.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ListCommand.class, ShowCommand.class, ReplayCommand.class})
public final class DlqCommand {}
