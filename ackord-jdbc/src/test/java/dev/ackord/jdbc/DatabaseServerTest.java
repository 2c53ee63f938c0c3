package dev.ackord.jdbc;

import static dev.ackord.jdbc.DatabaseContract.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The test kit's database servers are tested here, where the drivers are. */
class DatabaseServerTest {
    public static final class Owner {
        public static void main(String[] arguments) throws Exception {
            System.out.println(
                    DatabaseServer.startWithFsync(DatabaseKind.POSTGRESQL).jdbcUrl());
            System.in.read();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
    void keepsCommitsThroughARestart(DatabaseKind kind) throws SQLException {
        DatabaseServer server = TestDatabase.server(kind);
        String url = server.createDatabase();
        try (Connection connection = DriverManager.getConnection(url)) {
            TestDatabase.execute(connection, "CREATE TABLE kept (n INTEGER)");
            TestDatabase.execute(connection, "INSERT INTO kept VALUES (7)");
        }
        server.kill();
        assertThatThrownBy(() -> DriverManager.getConnection(url)).isInstanceOf(SQLException.class);
        server.restart();
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(TestDatabase.column(connection, "SELECT n FROM kept")).containsExactly(7);
        }
    }

    @Test
    void goesAwayWhenItsOwnerIsKilled() throws SQLException {
        assumeTrue(DatabaseKind.POSTGRESQL.isInstalled(), DatabaseKind.POSTGRESQL.missingMessage());
        try (ChildJvm owner = ChildJvm.start(Owner.class);
                Connection connection = DriverManager.getConnection(owner.awaitLine("jdbc:"))) {
            assertThat(TestDatabase.column(connection, "SHOW fsync")).containsExactly("on");
            Path data = Path.of((String)
                    TestDatabase.column(connection, "SHOW data_directory").get(0));
            assertThat(data).exists();
            owner.kill();
            await().untilAsserted(() -> assertThat(data.getParent()).doesNotExist());
            await().until(() -> !connection.isValid(1));
        }
    }
}
