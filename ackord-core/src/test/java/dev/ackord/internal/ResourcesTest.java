package dev.ackord.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ackord.publish.Publisher;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ResourcesTest {
    private final Resources resources = new Resources();
    private final List<String> closed = new ArrayList<>();

    @Test
    void publishersOutliveListenersAndOneCanBeMadeWhileHandlersDrain() {
        resources.add(publisher("early publisher"));
        add(() -> {
            assertThat(resources.add(publisher("late publisher"))).isTrue();
            closed.add("listener");
        });

        resources.close();

        assertThat(closed).containsExactly("listener", "early publisher", "late publisher");
        assertThat(resources.add(() -> {})).isFalse();
    }

    @Test
    void aFailureIsThrownOnceAllAreClosed() {
        add(() -> {
            throw new IllegalStateException("first");
        });
        resources.add(publisher("publisher"));

        assertThatIllegalStateException().isThrownBy(resources::close).withMessage("first");
        assertThat(closed).containsExactly("publisher");
    }

    @Test
    void aShutdownHookWaitsForAListenerThatAnotherThreadIsClosing() throws Exception {
        Semaphore waiting = new Semaphore(0);
        CompletableFuture<Void> drained = new CompletableFuture<>();
        add(() -> {
            waiting.release();
            drained.join();
        });
        try {
            for (int caller = 0; caller < 2; caller++) {
                new Thread(resources::close).start();
                assertThat(waiting.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            }
        } finally {
            drained.complete(null);
        }
    }

    private void add(Runnable closing) {
        resources.add(new AutoCloseable() {
            @Override
            public void close() {
                try {
                    closing.run();
                } finally {
                    resources.remove(this);
                }
            }
        });
    }

    private AutoCloseable publisher(String name) {
        return (AutoCloseable) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Publisher.class},
                (proxy, method, arguments) -> method.getName().equals("close") && closed.add(name));
    }
}
