-- Tables as format 1 left them. Never edit this file: every later version must still read it.

CREATE TABLE IF NOT EXISTS ackord_format (
    part    VARCHAR(32) PRIMARY KEY,
    version INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS ackord_outbox (
    id               BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    added_at         BIGINT NOT NULL,
    lane             BIGINT NOT NULL,
    size_bytes       BIGINT NOT NULL,
    topic            VARCHAR(249) NOT NULL,
    record_partition INTEGER,
    record_timestamp BIGINT,
    record_key       BYTEA,
    record_value     BYTEA,
    headers          BYTEA NOT NULL
);

CREATE TABLE IF NOT EXISTS ackord_outbox_refused (
    lane   BIGINT NOT NULL,
    id     BIGINT NOT NULL,
    reason VARCHAR(1000) NOT NULL,
    PRIMARY KEY (lane, id)
);

CREATE TABLE IF NOT EXISTS ackord_outbox_lease (
    id               INTEGER PRIMARY KEY,
    transactional_id VARCHAR(255) NOT NULL,
    holder           VARCHAR(36),
    beat             BIGINT NOT NULL
);

INSERT INTO ackord_format (part, version) VALUES ('outbox', 1) ON CONFLICT DO NOTHING;

INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_key, record_value, headers)
VALUES (1700000000000, 2046703245162923781, 33, 'golden', X'6b', X'76', X'000000046e6f6e65ffffffff000000076576656e7449640000000469642d31');

INSERT INTO ackord_outbox_refused (lane, id, reason) SELECT lane, id, 'too large' FROM ackord_outbox;

INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_partition, record_timestamp, headers)
VALUES (1700000000001, -5, 19, 'keyless', 1, 1700000000002, X'000000076576656e7449640000000469642d32');

INSERT INTO ackord_outbox_lease (id, transactional_id, beat) VALUES (1, 'ackord-outbox-golden', 9);
