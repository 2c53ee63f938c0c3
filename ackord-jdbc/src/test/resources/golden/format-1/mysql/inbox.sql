-- Tables as format 1 left them. Never edit this file: every later version must still read it.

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

INSERT INTO ackord_inbox_scope (id, group_name, topic) VALUES (7, '%EC%9E%AC%EA%B3%A0+a', 'orders');

INSERT INTO ackord_inbox (claimed_at, scope_id, event_id, claim) VALUES
    (1700000000000, 7, X'010190c8a47b3e7abc8def0123456789ab', 42),
    (1700000000000, 7, X'00eca3bcebacb82d31', 42),
    (1700000000000, 7, X'02d22609da3ae3956ca4877056a8e580eed744a6f7d7cfa5b19dd88d52fcc0d435', 42);
