package dev.ackord.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drains one output stream of a child. It keeps every line, or only the last ones if a callback takes them. */
final class OutputLines {
    private static final int TAIL = 200;

    private final Deque<String> lines = new ArrayDeque<>();
    private final CompletableFuture<Boolean> end = new CompletableFuture<>();
    private final @Nullable Consumer<String> callback;
    private final Thread reader;

    OutputLines(String threadName, InputStream stream, @Nullable Consumer<String> callback) {
        this.callback = callback;
        reader = Daemon.start(threadName, () -> drain(stream));
    }

    private void drain(InputStream stream) {
        try (var text = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                if (callback != null) {
                    callback.accept(line);
                }
                keep(line);
            }
        } catch (IOException e) {
            // The pipe was closed under the reader, which is an end like any other.
        } finally {
            end.complete(true);
        }
    }

    private synchronized void keep(String line) {
        if (callback != null && lines.size() == TAIL) {
            lines.removeFirst();
        }
        lines.addLast(line);
    }

    synchronized List<String> snapshot() {
        return List.copyOf(lines);
    }

    boolean hasEnded() {
        return end.isDone();
    }

    void awaitEnd() {
        // A callback may kill the child, and cannot wait for itself.
        if (!Thread.currentThread().equals(reader)) {
            end.join();
        }
    }
}
