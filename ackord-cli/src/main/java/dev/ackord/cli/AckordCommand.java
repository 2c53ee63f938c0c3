package dev.ackord.cli;

import dev.ackord.cli.cluster.ClusterCommand;
import dev.ackord.cli.demo.DemoCommand;
import dev.ackord.cli.dlq.DlqCommand;
import dev.ackord.cli.doctor.DoctorCommand;
import dev.ackord.cli.grow.GrowCommand;
import dev.ackord.cli.lab.LabCommand;
import dev.ackord.cli.lag.LagCommand;
import dev.ackord.cli.schema.SchemaCommand;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

@Command(
        name = "ackord",
        description = "Shows, tests and operates safe delivery on Apache Kafka.",
        versionProvider = AckordCommand.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:All is well.",
            "1:A finding or a refusal.",
            "2:Bad arguments or input.",
            "3:A cluster or database is out of reach, or denies access.",
            "4:An unexpected failure."
        })
final class AckordCommand {
    /** In the order of the help. */
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            DemoCommand.class,
            LabCommand.class,
            ClusterCommand.class,
            DoctorCommand.class,
            LagCommand.class,
            DlqCommand.class,
            SchemaCommand.class,
            GrowCommand.class,
            Completion.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show logs and stack traces.")
    boolean verbose;

    /** Reading every command's options slows the start, so a command that is named first is the only one that is added. */
    static CommandLine parserFor(List<String> arguments) {
        List<Class<?>> named = SUBCOMMANDS.stream()
                .filter(command -> command != Completion.class
                        && arguments.indexOf(
                                        command.getAnnotation(Command.class).name())
                                == 0)
                .toList();
        CommandLine parser = new CommandLine(new AckordCommand());
        (named.isEmpty() ? SUBCOMMANDS : named).forEach(parser::addSubcommand);
        return parser;
    }

    @Command(name = "completion", description = "Print a completion script for bash and zsh.")
    static final class Completion implements Runnable {
        @Spec
        CommandSpec spec;

        @Override
        public void run() {
            spec.commandLine()
                    .getOut()
                    .print(AutoComplete.bash("ackord", spec.root().commandLine()));
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = AckordCommand.class.getPackage().getImplementationVersion();
            return new String[] {"ackord " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
