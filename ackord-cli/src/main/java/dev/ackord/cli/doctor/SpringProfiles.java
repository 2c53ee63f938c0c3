package dev.ackord.cli.doctor;

import dev.ackord.cli.common.CliException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Audits one Spring Boot application: its files merged as Spring Boot merges them, under each profile that matters. */
final class SpringProfiles {
    private static final int MAX_OTHER_PROFILES = 20;
    private static final int MAX_ACTIVE_PROFILES = 100;

    private final List<ConfigFile> files;
    private final List<SpringDocument> documents;
    private final Set<Finding> findings = new LinkedHashSet<>();

    private SpringProfiles(List<ConfigFile> files) {
        this.files = files;
        this.documents = files.stream().flatMap(SpringDocument::allIn).toList();
    }

    /** Files with the same key belong to one application. */
    static Path applicationOf(ConfigFile file) {
        Path path = file.path().toAbsolutePath().normalize();
        return SpringDocument.FILE_NAME.matcher(file.name()).matches() ? path.resolveSibling("application") : path;
    }

    static List<Finding> audit(List<ConfigFile> files, List<String> namedProfiles) {
        SpringProfiles application = new SpringProfiles(files);
        application.audit(namedProfiles);
        return List.copyOf(application.findings);
    }

    private void audit(List<String> namedProfiles) {
        Set<String> active = withImplied(namedProfiles.isEmpty() ? chosenInFiles() : namedProfiles);
        List<SpringDocument> applying = applyingUnder(active);
        List<Finding> main = SpringRules.audit(applying);
        findings.addAll(main);

        boolean foundClients = applying.stream().anyMatch(SpringDocument::setsUpClients);
        List<SpringDocument> others = documents.stream()
                .filter(document -> !document.appliesUnder(active))
                .filter(document -> document.settings().stream()
                        .anyMatch(setting -> setting.key().matches("(?i).*(kafka|cloud.stream).*")))
                .toList();
        if (!foundClients && others.isEmpty() && main.stream().noneMatch(finding -> finding.risk() == Risk.UNKNOWN)) {
            findings.add(Rule.UNCHECKED.at(
                    files.get(0).place(),
                    null,
                    "No producer or consumer is set up under spring.kafka here, so their settings are unchecked.",
                    "Name the file that holds them."));
        }
        for (int i = 0; i < others.size(); i++) {
            SpringDocument other = others.get(i);
            Optional<Set<String>> profiles = i < MAX_OTHER_PROFILES ? other.activatingProfiles() : Optional.empty();
            if (profiles.isPresent() && (namedProfiles.isEmpty() || !foundClients)) {
                auditOther(other, profiles.get(), main, !foundClients || other.fileProfile() != null);
            } else if (!other.isConditional() || namedProfiles.isEmpty() || !foundClients) {
                findings.add(Rule.UNCHECKED.at(
                        other.place(),
                        null,
                        "This document is unchecked: it applies only on some platform or under other profiles.",
                        "Name its profile with --profile, or check a copy without its condition."));
            }
        }
    }

    /** Unless the user can only have meant this profile, what is wrong with it is a note: it may be one for laptops. */
    private void auditOther(SpringDocument document, Set<String> profiles, List<Finding> main, boolean meant) {
        String names = profiles.isEmpty() ? "default" : String.join(",", profiles);
        findings.add(Rule.PROFILE_NOT_NAMED.at(
                document.place(),
                null,
                "These settings apply under the profile " + names
                        + ", which was not named. It was audited too, but whether it is active is unknown.",
                "Run again with --profile " + names + "."));
        SpringRules.audit(applyingUnder(withImplied(profiles))).stream()
                .filter(finding -> !main.contains(finding))
                .map(finding -> (meant ? finding : finding.asPossibility()).within("profile " + names))
                .forEach(findings::add);
    }

    private List<String> chosenInFiles() {
        List<String> active = lastUnconditional("spring.profiles.active");
        return active.isEmpty() ? lastUnconditional("spring.profiles.default") : active;
    }

    private List<String> lastUnconditional(String property) {
        return documents.stream()
                .filter(document -> !document.isConditional())
                .sorted(precedence(List.of()))
                .map(document ->
                        SpringDocument.list(document.settings(), property).toList())
                .reduce(List.of(), (earlier, later) -> later.isEmpty() ? earlier : later);
    }

    /** Adds the profiles that are included, and the members of groups. */
    private Set<String> withImplied(Iterable<String> chosen) {
        Set<String> profiles = new LinkedHashSet<>();
        lastUnconditional("spring.profiles.include").forEach(profile -> addWithGroup(profile, profiles));
        chosen.forEach(profile -> addWithGroup(profile, profiles));
        return profiles;
    }

    private void addWithGroup(String profile, Set<String> profiles) {
        if (profiles.size() >= MAX_ACTIVE_PROFILES) {
            throw CliException.badInput(
                    files.get(0).path() + " activates more than the limit of " + MAX_ACTIVE_PROFILES + " profiles.");
        }
        if (profiles.add(profile)) {
            lastUnconditional("spring.profiles.group." + profile).forEach(member -> addWithGroup(member, profiles));
        }
    }

    /** The documents that apply, the weakest first. */
    private List<SpringDocument> applyingUnder(Set<String> profiles) {
        return Stream.concat(documents.stream(), siblings(profiles).stream().flatMap(SpringDocument::allIn))
                .filter(document -> document.appliesUnder(profiles))
                .sorted(precedence(List.copyOf(profiles)))
                .toList();
    }

    /** A later profile's file beats an earlier one's, which beats the common file. Properties beat YAML. */
    private static Comparator<SpringDocument> precedence(List<String> profiles) {
        return Comparator.<SpringDocument>comparingInt(
                        document -> document.fileProfile() == null ? -2 : profiles.indexOf(document.fileProfile()))
                .thenComparing(document -> !document.file().isYaml());
    }

    /** The files that Spring Boot would also load from the same folder under these profiles. */
    private List<ConfigFile> siblings(Set<String> profiles) {
        ConfigFile first = files.get(0);
        List<ConfigFile> siblings = new ArrayList<>();
        if (SpringDocument.FILE_NAME.matcher(first.name()).matches()) {
            Set<String> named =
                    new HashSet<>(files.stream().map(ConfigFile::name).toList());
            profiles.stream()
                    .filter(profile -> profile.matches("[\\p{L}\\p{N}._-]+"))
                    .flatMap(profile -> Stream.of("yaml", "yml", "properties")
                            .map(extension -> "application-" + profile + "." + extension))
                    .filter(name -> !named.contains(name))
                    .map(first.path()::resolveSibling)
                    .filter(Files::isRegularFile)
                    .forEach(path -> siblings.add(ConfigFile.read(path)));
        }
        return siblings;
    }
}
