package dev.ackord.testkit;

/** The test kit's threads never keep a JVM alive. */
final class Daemon {
    private Daemon() {}

    static Thread start(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
