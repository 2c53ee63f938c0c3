package dev.ackord.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses ACKORD = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ackord");

    private static final String[] CORE = {
        "dev.ackord", "dev.ackord.listen", "dev.ackord.publish", "dev.ackord.internal.."
    };

    @Test
    void coreNeedsOnlyTheKafkaClientAndLogging() {
        classes()
                .that()
                .resideInAnyPackage(CORE)
                .and()
                .haveNameNotMatching(".*(Micrometer|Observed).*")
                .should()
                .onlyDependOnClassesThat()
                .haveNameMatching(
                        "(\\[*L?)(javax?\\.|org\\.apache\\.kafka\\.(clients|common)\\.|org\\.slf4j\\.|org\\.jspecify\\."
                                + "|dev\\.ackord\\.([A-Z]|listen\\.|publish\\.|internal\\.)).*|\\[+.")
                .check(ACKORD);
    }

    @Test
    void theTestKitSharesNoCodeWithWhatItJudges() {
        noClasses()
                .that()
                .resideInAPackage("dev.ackord.testkit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(CORE)
                .check(ACKORD);
    }

    @Test
    void theScheduleHasNoThreadsNoInputOrOutputAndNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.ackord.internal.schedule", "dev.ackord.internal.offsets")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.(System|Thread)|java\\.time\\.(Clock|Instant)|java\\.(io|net)\\..*"
                        + "|java\\.util\\.concurrent\\.locks\\..*|org\\.slf4j\\..*|dev\\.ackord\\.internal\\.engine\\..*"
                        + "|.*\\.(Kafka)?(Producer|Admin)|.*\\.kafka\\..*\\.(Kafka)?Consumer")
                .check(ACKORD);
    }
}
