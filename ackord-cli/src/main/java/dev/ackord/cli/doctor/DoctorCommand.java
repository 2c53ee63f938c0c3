package dev.ackord.cli.doctor;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.kafka.Cluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Audits configuration files, a cluster, or both. */
@Command(name = "doctor", description = "Say whether files or a cluster can lose, repeat or reorder records.")
public final class DoctorCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            description = "Client or broker properties, Spring Boot properties or YAML, or a Compose file.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--profile", paramLabel = "PROFILE", split = ",", description = "The active Spring profiles.")
    List<String> profiles = new ArrayList<>();

    @Mixin
    ClusterOptions cluster;

    @Mixin
    Output output;

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        if (files.isEmpty() && !cluster.isGiven()) {
            throw CliException.badInput("Name a file to check, or a cluster with --bootstrap-server HOST:PORT.");
        }
        List<Finding> findings = auditFiles();
        List<TopicAudit.Tolerance> topics = List.of();
        if (cluster.isGiven()) {
            try (Cluster connected = new Cluster(cluster)) {
                ClusterAudit audit = ClusterAudit.of(connected);
                findings.addAll(audit.findings());
                topics = audit.tolerances();
            }
        }
        Report report = new Report(findings, topics);
        output.print(report.document(), report::print);
        return report.hasProblems() ? ExitStatus.FINDING : ExitStatus.OK;
    }

    private List<Finding> auditFiles() {
        List<Finding> findings = new ArrayList<>();
        List<ConfigFile> plain = new ArrayList<>();
        Map<Path, List<ConfigFile>> applications = new LinkedHashMap<>();
        for (ConfigFile file : files.stream().distinct().map(ConfigFile::read).toList()) {
            if (file.isCompose()) {
                findings.addAll(ComposeFile.audit(file));
            } else if (file.isSpring()) {
                applications
                        .computeIfAbsent(SpringProfiles.applicationOf(file), key -> new ArrayList<>())
                        .add(file);
            } else {
                plain.add(file);
            }
        }
        findings.addAll(PlainFiles.audit(plain));
        applications.values().forEach(application -> findings.addAll(SpringProfiles.audit(application, profiles)));
        return findings;
    }
}
