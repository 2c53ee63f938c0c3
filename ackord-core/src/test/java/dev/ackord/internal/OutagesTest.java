package dev.ackord.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutagesTest {
    @ParameterizedTest
    @CsvSource({
        "08006, 0, true",
        "53300, 0, true",
        "57P01, 0, true",
        "25006, 0, true",
        "55P03, 0, true",
        "40P01, 0, true",
        "HY000, 1205, true",
        "HY000, 1364, false",
        "23505, 0, false",
        "22001, 1406, false",
        "57014, 0, false",
        ", 0, false"
    })
    void readsTheSqlState(String state, int code, boolean outage) {
        assertThat(Outages.isOutage(new SQLException("", state, code))).isEqualTo(outage);
    }

    @Test
    void tellsAPoolsTimeOutFromAnErrorThatMariaDbReportsWithTheSameType() {
        assertThat(Outages.isOutage(new SQLTransientConnectionException("Connection is not available")))
                .isTrue();
        assertThat(Outages.isOutage(new SQLTransientConnectionException("raised by a trigger", "45000", 1644)))
                .isFalse();
    }

    @Test
    void aCutOffPayloadIsNoOutage() {
        assertThat(Outages.isOutage(new ConnectException())).isTrue();
        assertThat(Outages.isOutage(new EOFException())).isFalse();
    }
}
