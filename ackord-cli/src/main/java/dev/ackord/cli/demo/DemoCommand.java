package dev.ackord.cli.demo;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description =
                "Send events through Kafka into a database exactly once, while a broker and a listener are killed.",
        footer =
                "%nWithout --bootstrap-server it starts three brokers. On your cluster it kills only its own listeners.",
        sortOptions = false)
public final class DemoCommand implements Callable<Integer> {
    static final int MAX_EVENTS = 2_000_000;
    private static final int DEFAULT_EVENTS = 100_000;

    @Option(names = "--events", paramLabel = "N", description = "How many order events to make up (default: 100000).")
    @Nullable
    Integer events;

    @Option(names = "--input", paramLabel = "FILE", description = "Your own events instead, as JSON Lines.")
    @Nullable
    Path input;

    @Option(names = "--key-field", paramLabel = "FIELD", description = "The field of --input whose order must hold.")
    @Nullable
    String keyField;

    @Option(names = "--id-field", paramLabel = "FIELD", description = "The field of --input that identifies an event.")
    @Nullable
    String idField;

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Your PostgreSQL, MySQL, MariaDB or H2 database (default: a temporary H2 server).")
    @Nullable
    String jdbcUrl;

    @Option(names = "--no-inbox", description = "Run the same faults without the inbox, to see the check fail.")
    boolean noInbox;

    @Mixin
    ClusterOptions cluster;

    @Mixin
    Output output;

    @Override
    public Integer call() throws SQLException, IOException, InterruptedException {
        List<Event> sends = input == null ? generate() : read(input);
        try (Cleanup cleanup = new Cleanup(output::progress)) {
            Outcome outcome = new Demo(sends, !noInbox, cleanup, output::progress).run(cluster, jdbcUrl);
            output.print(outcome, out -> {
                outcome.print(out);
                if (jdbcUrl != null) {
                    out.println("The rows stay in demo_events, where run = '" + outcome.run() + "'.");
                }
            });
            return outcome.passed() ? ExitStatus.OK : ExitStatus.FINDING;
        }
    }

    private List<Event> generate() {
        if (keyField != null || idField != null) {
            throw CliException.badInput("--key-field and --id-field describe a file. Name it with --input.");
        }
        int count = events == null ? DEFAULT_EVENTS : events;
        if (count < 1 || count > MAX_EVENTS) {
            throw CliException.badInput(
                    "--events must be from 1 to " + Text.number(MAX_EVENTS) + ", not " + count + ".");
        }
        return Orders.generate(count);
    }

    private List<Event> read(Path file) {
        if (events != null) {
            throw CliException.badInput("Give --events or --input, not both.");
        }
        if (keyField == null || idField == null) {
            throw CliException.badInput("--input needs --key-field and --id-field.");
        }
        return EventFile.read(file, keyField, idField);
    }
}
