package dev.ackord.cli.schema;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.TextFiles;
import dev.ackord.schema.Compatibility;
import dev.ackord.schema.EventSchema;
import dev.ackord.schema.Mode;
import dev.ackord.schema.SchemaException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "List what changed between two versions of a schema, and who it breaks.")
final class CheckCommand implements Callable<Integer> {
    private static final int MAX_MEBIBYTES = 8;

    @Parameters(index = "0", paramLabel = "OLD", description = "The schema in use.")
    Path older;

    @Parameters(index = "1", paramLabel = "NEW", description = "The schema that is to replace it.")
    Path newer;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "backward: new readers must read old records. forward: old readers must read new records."
                    + " full: both (default).")
    Mode mode = Mode.FULL;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        CheckReport report = CheckReport.of(compare(parse(older), parse(newer)));
        output.print(report, report::print);
        return report.compatible() ? ExitStatus.OK : ExitStatus.FINDING;
    }

    private Compatibility compare(EventSchema before, EventSchema after) {
        try {
            return Compatibility.between(before, after, mode);
        } catch (SchemaException e) {
            throw CliException.badInput("Cannot compare " + older + " with " + newer + ": " + e.getMessage(), e);
        }
    }

    private static EventSchema parse(Path file) {
        try {
            return EventSchema.parse(TextFiles.readExactly(file, MAX_MEBIBYTES));
        } catch (SchemaException e) {
            throw CliException.badInput(file + ": " + e.getMessage(), e);
        }
    }
}
