package dev.ackord.cli.demo;

/** @param poison whether the handler will refuse it, so that it belongs in the dead-letter topic */
record Event(String id, String key, String payload, boolean poison) {}
