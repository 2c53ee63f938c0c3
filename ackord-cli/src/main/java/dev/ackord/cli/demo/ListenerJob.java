package dev.ackord.cli.demo;

import java.util.Map;

/**
 * What a listener process is to do. It gets this on standard input, where other users cannot see the passwords.
 *
 * @param name the name of both the topic and the group
 * @param checksOrders whether the events are the demo's own, among which there is poison
 * @param trapEventId the event after whose transaction one listener stands still, to be killed
 * @param trapToken a file; only the listener that deletes it falls into the trap
 */
record ListenerJob(
        Map<String, Object> kafka,
        String name,
        String jdbcUrl,
        EventTable table,
        boolean inbox,
        boolean checksOrders,
        String trapEventId,
        String trapToken) {}
