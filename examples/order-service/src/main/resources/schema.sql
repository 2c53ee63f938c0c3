CREATE TABLE stock (product VARCHAR(255) PRIMARY KEY, available INT NOT NULL, version BIGINT NOT NULL);
INSERT INTO stock VALUES ('kettle', 5, 0), ('teapot', 20, 0);
