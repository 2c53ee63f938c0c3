package dev.ackord.testkit.database;

import java.util.Optional;

/** A database that {@link DatabaseServer} can start from what is installed on this machine. */
public enum DatabaseKind {
    POSTGRESQL("Install Debian's postgresql, or put initdb and postgres on the PATH."),
    MYSQL("Install it in $ACKORD_MYSQL_HOME or ~/.cache/ackord/mysql, or put MySQL's mysqld on the PATH."),
    MARIADB("Install Debian's mariadb-server, or put mariadbd and mariadb-install-db on the PATH."),
    H2("Put com.h2database:h2 on the class path.");

    private final String remedy;

    DatabaseKind(String remedy) {
        this.remedy = remedy;
    }

    public boolean isInstalled() {
        return find().isPresent();
    }

    /** What to tell someone who lacks this database, as the reason for skipping a test. */
    public String missingMessage() {
        return this + " is not installed. " + remedy;
    }

    Optional<Installation> find() {
        return switch (this) {
            case POSTGRESQL -> PostgresInstallation.find();
            case MYSQL -> MySqlInstallation.findMySql();
            case MARIADB -> MySqlInstallation.findMariaDb();
            case H2 -> H2Installation.find();
        };
    }
}
