package dev.ackord.internal.engine;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The threads that run handlers. They are started as they are needed, and live as long as the listener. */
final class Workers {
    /** Before this release, a virtual thread that blocks inside {@code synchronized} blocks its carrier too. */
    private static final int FIRST_JDK_WITHOUT_PINNING = 24;

    private final ThreadFactory factory;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    Workers(String name, @Nullable ThreadFactory usersFactory) {
        if (usersFactory != null) {
            factory = usersFactory;
            return;
        }
        ThreadFactory unnamed =
                Runtime.version().feature() >= FIRST_JDK_WITHOUT_PINNING ? virtualThreads() : Thread::new;
        factory = work -> {
            Thread thread = unnamed.newThread(work);
            thread.setName(name + "-" + threads.size());
            thread.setDaemon(true);
            return thread;
        };
    }

    static ThreadFactory daemon(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    void start(Runnable work) {
        Thread thread = factory.newThread(work);
        threads.add(thread);
        thread.start();
    }

    boolean includeCurrentThread() {
        return threads.contains(Thread.currentThread());
    }

    void interrupt() {
        threads.forEach(Thread::interrupt);
    }

    private static ThreadFactory virtualThreads() {
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK lacks virtual threads", e);
        }
    }
}
