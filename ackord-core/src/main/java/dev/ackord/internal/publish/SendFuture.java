package dev.ackord.internal.publish;

import dev.ackord.publish.SendFailedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A send's future, or a stage that follows from it, which notes when its failure is handed to the application. A way of
 * looking that it cannot notice, such as {@code allOf}, gets the failure reported twice rather than never.
 */
final class SendFuture<T> extends CompletableFuture<T> {
    private final UnseenFailures.Watch watch;

    SendFuture(UnseenFailures unseen) {
        this(unseen.new Watch());
    }

    private SendFuture(UnseenFailures.Watch watch) {
        this.watch = watch;
    }

    void fail(SendFailedException failure) {
        watch.failed(failure);
        completeExceptionally(failure);
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new SendFuture<>(watch);
    }

    /** A record cannot be called back. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return false;
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        try {
            return super.get();
        } catch (ExecutionException e) {
            thrown(e);
            throw e;
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException e) {
            thrown(e);
            throw e;
        }
    }

    @Override
    public T join() {
        try {
            return super.join();
        } catch (CompletionException e) {
            thrown(e);
            throw e;
        }
    }

    /** The caller of {@code orTimeout(...).join()} may have been told of its own time-out instead. */
    private void thrown(Exception wrapper) {
        if (wrapper.getCause() instanceof SendFailedException) {
            watch.seen();
        }
    }

    @Override
    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        watch.seen();
        return super.whenComplete(action);
    }

    @Override
    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action) {
        watch.seen();
        return super.whenCompleteAsync(action);
    }

    @Override
    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        watch.seen();
        return super.whenCompleteAsync(action, executor);
    }

    @Override
    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> action) {
        watch.seen();
        return super.handle(action);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> action) {
        watch.seen();
        return super.handleAsync(action);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> action, Executor executor) {
        watch.seen();
        return super.handleAsync(action, executor);
    }

    @Override
    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> action) {
        watch.seen();
        return super.exceptionally(action);
    }

    @Override
    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> action) {
        watch.seen();
        return super.exceptionallyAsync(action);
    }

    @Override
    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> action, Executor executor) {
        watch.seen();
        return super.exceptionallyAsync(action, executor);
    }

    @Override
    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> action) {
        watch.seen();
        return super.exceptionallyCompose(action);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> action) {
        watch.seen();
        return super.exceptionallyComposeAsync(action);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> action, Executor executor) {
        watch.seen();
        return super.exceptionallyComposeAsync(action, executor);
    }

    /** The inherited one calls {@link #whenComplete} to cancel its timer, which would pass for a look. */
    @Override
    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        return mirror(unwatched().orTimeout(timeout, unit));
    }

    @Override
    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        return mirror(unwatched().completeOnTimeout(value, timeout, unit));
    }

    private CompletableFuture<T> unwatched() {
        CompletableFuture<T> plain = new CompletableFuture<>();
        var unused = super.whenComplete(completing(plain));
        return plain;
    }

    private CompletableFuture<T> mirror(CompletableFuture<T> timer) {
        var unused = timer.whenComplete(completing(this));
        return this;
    }

    private static <T> BiConsumer<T, Throwable> completing(CompletableFuture<T> target) {
        return (value, failure) -> {
            if (failure == null) {
                target.complete(value);
            } else {
                target.completeExceptionally(failure);
            }
        };
    }
}
