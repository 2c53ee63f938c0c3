package dev.ackord.internal;

import java.util.concurrent.ThreadFactory;

/** Threads that do not keep the JVM alive. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static void start(String name, Runnable work) {
        named(name).newThread(work).start();
    }
}
