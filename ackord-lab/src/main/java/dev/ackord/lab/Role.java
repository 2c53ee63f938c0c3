package dev.ackord.lab;

import java.io.Serializable;
import java.time.Duration;

/**
 * A program, and how its handler behaves. A pause is where a story catches the handler, to kill it or to let it go on.
 *
 * @param pauseBefore the record before whose effect the handler pauses, or 0
 * @param pauseAfter the record after whose effect, and before returning, the handler pauses, or 0
 */
public record Role(Program program, int pauseBefore, int pauseAfter, Duration timePerRecord) implements Serializable {
    public static Role of(Program program) {
        return new Role(program, 0, 0, Duration.ZERO);
    }

    public Role pausingBefore(int record) {
        return new Role(program, record, pauseAfter, timePerRecord);
    }

    public Role pausingAfter(int record) {
        return new Role(program, pauseBefore, record, timePerRecord);
    }

    public Role taking(Duration timePerRecord) {
        return new Role(program, pauseBefore, pauseAfter, timePerRecord);
    }
}
