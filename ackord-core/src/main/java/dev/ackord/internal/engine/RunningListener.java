package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import dev.ackord.internal.Clients;
import dev.ackord.internal.Daemons;
import dev.ackord.internal.Failures;
import dev.ackord.internal.Problems;
import dev.ackord.internal.schedule.Schedule;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.Health;
import dev.ackord.listen.Health.State;
import dev.ackord.listen.Health.Unfinished;
import dev.ackord.listen.Listener;
import dev.ackord.listen.ListenerStats;
import dev.ackord.listen.SliceHandler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires a listener's parts together, and sees them started and closed. */
public final class RunningListener<K, V> implements Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(10);

    private final ListenerSpec<K, V> spec;
    private final Clients clients;
    private final Problems problems;
    private final Workers workers;
    private final ScheduledThreadPoolExecutor timer;
    private final SliceHandler<K, V> handler;
    private final Board board;
    private final Consumer<byte[], byte[]> consumer;
    private final DeadLetterWriter deadLetters;
    private final Committer committer;
    private final Positions positions;
    private final CommitRunner commits;
    private final Watchdog watchdog;
    private final PollLoop loop;
    private final CountDownLatch terminated = new CountDownLatch(1);

    private RunningListener(ListenerSpec<K, V> spec, Clients clients) {
        this.spec = spec;
        this.clients = clients;
        problems = new Problems(text -> LOG.error("Group {}: {}", spec.group(), text));
        workers = new Workers("ackord-" + spec.group() + "-worker", spec.rules().concurrency(), spec.threadFactory());
        timer = new ScheduledThreadPoolExecutor(1, Daemons.named("ackord-" + spec.group() + "-timer"));
        timer.setRemoveOnCancelPolicy(true);
        Duration limit = spec.handlerTimeout();
        handler = clients.telemetry()
                .observe(
                        spec.group(),
                        limit == null ? spec.handler() : new TimeLimitedHandler<>(spec.handler(), limit, timer));

        Map<String, Object> producerSettings = clients.producerSettings();
        PollBudget budget = new PollBudget(Math.max(1, spec.rules().bufferBytes() / 2));
        consumer = spec.consumer().createConsumer(budget);
        Schedule schedule = new Schedule(spec.rules(), spec.retryPolicy(), this::deadLetter);
        board = new Board(schedule, spec.rules().concurrency(), this::startWorker, consumer::wakeup);
        deadLetters = new DeadLetterWriter(spec, clients, board, problems);
        committer = spec.rules().transactional()
                ? new TransactionalCommitter(producerSettings, spec.group(), consumer)
                : commit -> Wakeups.runDespite(() -> consumer.commitSync(commit.offsets(), COMMIT_TIMEOUT));
        TopicWatch watch =
                new TopicWatch(clients.admin(), problems, spec.subscription().topics());
        positions = new Positions(
                consumer, board, new StartFinder(consumer, spec.consumer().startPolicy()), watch, problems);
        commits = new CommitRunner(committer, board, problems, positions::add);
        watchdog = new Watchdog(board, spec.stallAfter());
        loop = new PollLoop(spec, consumer, budget, board, positions, commits, watchdog);
    }

    public static <K, V> Listener start(ListenerSpec<K, V> spec, Clients clients) {
        RunningListener<K, V> listener = new RunningListener<>(spec, clients);
        Thread thread = new Thread(listener::run, "ackord-" + spec.group() + "-poll");
        thread.setDaemon(false);
        thread.start();
        return clients.adopt(listener);
    }

    @Override
    public void pause() {
        board.change((schedule, now) -> schedule.dispatcher().setPaused(true, now));
    }

    @Override
    public void pause(TopicPartition partition) {
        board.change((schedule, now) -> schedule.dispatcher().pause(partition, now));
    }

    @Override
    public void resume(TopicPartition partition) {
        board.change((schedule, now) -> schedule.dispatcher().resume(partition));
    }

    @Override
    public void resume() {
        board.change((schedule, now) -> schedule.dispatcher().setPaused(false, now));
    }

    @Override
    public Health health() {
        Optional<Unfinished> oldest = board.get((schedule, now) -> schedule.oldest(now));
        Throwable failure = board.failure();
        if (failure != null) {
            return new Health(State.FAILED, oldest, Optional.of(describe(failure)));
        }
        Optional<Problems.Problem> problem = problems.oldest();
        State state;
        if (board.isStopping()) {
            state = terminated.getCount() == 0 ? State.STOPPED : State.STOPPING;
        } else if (board.get((schedule, now) -> schedule.dispatcher().isPaused())) {
            state = State.PAUSED;
        } else if (oldest.filter(watchdog::isStalled).isPresent()
                || problem.filter(it -> it.age().compareTo(spec.stallAfter()) >= 0)
                        .isPresent()) {
            state = State.STALLED;
        } else {
            state = loop.hasJoined() ? State.RUNNING : State.STARTING;
        }
        return new Health(state, oldest, problem.map(Problems.Problem::text));
    }

    @Override
    public Map<MetricName, ? extends Metric> clientMetrics() {
        // Like wakeup(), and unlike its other methods, the consumer's metrics may be read from any thread.
        return consumer.metrics();
    }

    @Override
    public ListenerStats stats() {
        long unpolled = clientMetrics().entrySet().stream()
                .filter(metric -> metric.getKey().name().equals("records-lag"))
                .collect(Collectors.toMap(
                        // Kafka 4 reports a topic with a dot in its name twice, once with an underscore.
                        metric -> metric.getKey().tags().toString().replace('.', '_'),
                        metric -> ((Number) metric.getValue().metricValue()).longValue(),
                        Math::max))
                .values()
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        return board.get((schedule, now) ->
                schedule.stats(commits.confirmed.get(), commits.failed.get(), positions.missedOffsets.get(), unpolled));
    }

    @Override
    public Set<TopicPartition> assignment() {
        return board.get((schedule, now) -> schedule.intake().assignment());
    }

    @Override
    public void awaitTermination() throws InterruptedException {
        terminated.await();
        throwIfFailed();
    }

    @Override
    public boolean awaitTermination(Duration timeout) throws InterruptedException {
        boolean stopped = terminated.await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
        if (stopped) {
            throwIfFailed();
        }
        return stopped;
    }

    @Override
    public void close() {
        board.stop(null);
        try {
            if (!workers.includeCurrentThread()) {
                terminated.await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        Runnable unwatch = () -> {};
        try {
            unwatch = clients.telemetry().watch(spec.group(), this::stats);
            loop.run();
        } catch (InterruptedException | RuntimeException e) {
            board.stop(e);
            quietly(() -> loop.windDown(false));
        } catch (Error e) {
            // It may have struck between reading a record and tracking it, or halfway through sending outputs. A commit
            // could then pass what is not done, so this ends as a crash would.
            board.stop(e);
        } finally {
            // First the assignments end, so that what an interrupted handler then throws counts for nothing.
            List.<AutoCloseable>of(
                            board::close,
                            workers::interrupt,
                            timer::shutdownNow,
                            deadLetters,
                            committer,
                            consumer,
                            unwatch::run)
                    .forEach(RunningListener::quietly);
            Optional.ofNullable(board.failure())
                    .ifPresent(failure ->
                            LOG.error("The listener of group {} has stopped. {}", spec.group(), describe(failure)));
            clients.disown(this);
            terminated.countDown();
        }
    }

    private void startWorker() {
        try {
            workers.start(new Worker<>(spec, handler, board));
        } catch (RuntimeException | Error e) {
            board.stop(e);
        }
    }

    private void deadLetter(Task task) {
        deadLetters.submit(task);
    }

    private void throwIfFailed() {
        Throwable failure = board.failure();
        if (failure != null) {
            throw new AckordException(
                    "The listener of group " + spec.group() + " has stopped. " + describe(failure), failure);
        }
    }

    private static String describe(Throwable failure) {
        if (Failures.causes(failure).stream()
                .anyMatch(e -> e instanceof FencedInstanceIdException || e instanceof UnreleasedInstanceIdException)) {
            return "It was fenced: another member has the same group.instance.id. Give each instance its own.";
        }
        Throwable explained = failure instanceof RuntimeException e ? Failures.explain(e) : failure;
        return explained instanceof AckordException ? String.valueOf(explained.getMessage()) : explained.toString();
    }

    private static void quietly(AutoCloseable step) {
        try {
            step.close();
        } catch (Exception e) {
            LOG.debug("A step of stopping failed", e);
        }
    }
}
