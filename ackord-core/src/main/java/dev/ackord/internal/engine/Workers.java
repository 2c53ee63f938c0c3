package dev.ackord.internal.engine;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The threads that run handlers. They are started as they are needed, and live as long as the listener. */
public final class Workers {
    /** Before this release, a virtual thread that blocks inside {@code synchronized} blocks its carrier too. */
    private static final int FIRST_JDK_WITHOUT_PINNING = 24;

    /** A few platform threads are cheap, and cost far less than virtual ones for each wait on a socket. */
    private static final int MOST_PLATFORM_THREADS = 64;

    private final ThreadFactory factory;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    Workers(String name, int concurrency, @Nullable ThreadFactory usersFactory) {
        if (usersFactory != null) {
            factory = usersFactory;
            return;
        }
        ThreadFactory unnamed = shouldBeVirtual(concurrency) ? virtualThreads() : Thread::new;
        factory = work -> {
            Thread thread = unnamed.newThread(work);
            thread.setName(name + "-" + threads.size());
            thread.setDaemon(true);
            return thread;
        };
    }

    public static boolean shouldBeVirtual(int concurrency) {
        return concurrency > MOST_PLATFORM_THREADS && Runtime.version().feature() >= FIRST_JDK_WITHOUT_PINNING;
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
