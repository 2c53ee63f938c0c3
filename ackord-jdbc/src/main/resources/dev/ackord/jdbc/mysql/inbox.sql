-- Ackord's inbox for MySQL and MariaDB, format 1.

CREATE TABLE IF NOT EXISTS ackord_format (
    part    VARCHAR(32) PRIMARY KEY,
    version INTEGER NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS ackord_inbox_scope (
    id         INTEGER AUTO_INCREMENT PRIMARY KEY,
    group_name VARCHAR(1024) NOT NULL,
    topic      VARCHAR(249) NOT NULL,
    UNIQUE (group_name, topic)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS ackord_inbox (
    claimed_at BIGINT NOT NULL,
    scope_id   INTEGER NOT NULL,
    event_id   VARBINARY(255) NOT NULL,
    claim      BIGINT NOT NULL,
    PRIMARY KEY (scope_id, event_id)
) ENGINE = InnoDB;

INSERT IGNORE INTO ackord_format (part, version) VALUES ('inbox', 1);
