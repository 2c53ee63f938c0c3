package dev.ackord.cli.demo;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ackord.testkit.database.DatabaseKind;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MySqlDemoTest {
    @Test
    void theUsersTextSurvivesALatin1Default(@TempDir Path folder) throws Exception {
        assumeTrue(DatabaseKind.MYSQL.isInstalled(), DatabaseKind.MYSQL.missingMessage());
        DemoTest.assertTextSurvives(DatabaseKind.MYSQL, "CHARACTER SET latin1", folder);
    }
}
