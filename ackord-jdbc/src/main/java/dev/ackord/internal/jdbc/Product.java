package dev.ackord.internal.jdbc;

import dev.ackord.AckordException;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** The databases that Ackord works on. */
public enum Product {
    POSTGRESQL("postgresql"),
    MYSQL("mysql"),
    MARIADB("mysql"),
    H2("h2");

    private final String ddlDirectory;

    Product(String ddlDirectory) {
        this.ddlDirectory = ddlDirectory;
    }

    static Product of(DatabaseMetaData database) throws SQLException {
        String name = database.getDatabaseProductName();
        return switch (name) {
            case "PostgreSQL" -> POSTGRESQL;
            // Each driver also talks to the other server.
            case "MySQL", "MariaDB" -> database.getDatabaseProductVersion().contains("MariaDB") ? MARIADB : MYSQL;
            case "H2" -> H2;
            default ->
                throw new AckordException("The database is " + name
                        + ", which Ackord does not support. Use PostgreSQL, MySQL, MariaDB or H2.");
        };
    }

    String ddlResource(String part) {
        return "dev/ackord/jdbc/" + ddlDirectory + "/" + part + ".sql";
    }
}
