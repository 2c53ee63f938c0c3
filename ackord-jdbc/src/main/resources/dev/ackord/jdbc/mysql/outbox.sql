-- Ackord's outbox for MySQL and MariaDB, format 1.

CREATE TABLE IF NOT EXISTS ackord_format (
    part    VARCHAR(32) PRIMARY KEY,
    version INTEGER NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS ackord_outbox (
    id               BIGINT AUTO_INCREMENT PRIMARY KEY,
    added_at         BIGINT NOT NULL,
    lane             BIGINT NOT NULL,
    size_bytes       BIGINT NOT NULL,
    topic            VARCHAR(249) NOT NULL,
    record_partition INTEGER,
    record_timestamp BIGINT,
    record_key       LONGBLOB,
    record_value     LONGBLOB,
    headers          LONGBLOB NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS ackord_outbox_refused (
    lane   BIGINT NOT NULL,
    id     BIGINT NOT NULL,
    reason VARCHAR(1000) NOT NULL,
    PRIMARY KEY (lane, id)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS ackord_outbox_lease (
    id               INTEGER PRIMARY KEY,
    transactional_id VARCHAR(255) NOT NULL,
    holder           VARCHAR(36),
    beat             BIGINT NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

INSERT IGNORE INTO ackord_format (part, version) VALUES ('outbox', 1);
