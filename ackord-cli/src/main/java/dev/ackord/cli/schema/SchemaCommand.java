package dev.ackord.cli.schema;

import picocli.CommandLine.Command;

/** Groups the commands on schemas. */
@Command(
        name = "schema",
        description = "Check a change to an Avro schema or a JSON Schema.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = CheckCommand.class)
public final class SchemaCommand {}
