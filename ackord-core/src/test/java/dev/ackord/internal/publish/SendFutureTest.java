package dev.ackord.internal.publish;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import dev.ackord.publish.SendFailedException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("FutureReturnValueIgnored")
class SendFutureTest {
    private final UnseenFailures unseen = new UnseenFailures();
    private final SendFuture<String> future = new SendFuture<>(unseen);

    interface Use extends Function<CompletableFuture<String>, Object> {}

    static Stream<Named<Use>> looks() {
        return Stream.of(
                named("get", f -> catchThrowable(f::get)),
                named("timed get", f -> catchThrowable(() -> f.get(1, SECONDS))),
                named("join", f -> catchThrowable(f::join)),
                named("join of a later stage", f -> catchThrowable(f.thenApply(String::length)::join)),
                named("join after orTimeout", f -> catchThrowable(f.orTimeout(1, SECONDS)::join)),
                named("whenComplete", f -> f.whenComplete((value, failure) -> {})),
                named("handleAsync", f -> f.handleAsync((value, failure) -> 1)),
                named(
                        "exceptionally on a later stage",
                        f -> f.thenApply(String::length).exceptionally(failure -> 0)));
    }

    static Stream<Named<Use>> glances() {
        return Stream.of(
                named("nothing", f -> f),
                named("isDone", CompletableFuture::isDone),
                named("thenAccept", f -> f.thenAccept(value -> {})),
                named("orTimeout", f -> f.orTimeout(1, SECONDS)),
                named("completeOnTimeout", f -> f.completeOnTimeout("late", 1, SECONDS)),
                named("cancel", f -> f.cancel(true)));
    }

    private static SendFailedException failure() {
        return new SendFailedException("It broke.", "id", true, new RuntimeException());
    }

    @ParameterizedTest
    @MethodSource("looks")
    void aFailureThatWasLookedAtIsNotReportedAgain(Use look) {
        future.fail(failure());
        var unused = look.apply(future);

        assertThatNoException().isThrownBy(unseen::throwIfAny);
    }

    @ParameterizedTest
    @MethodSource("glances")
    void aFailureThatNobodyCouldHaveSeenIsReportedOnce(Use glance) {
        var unused = glance.apply(future);
        future.fail(failure());

        assertThatThrownBy(unseen::throwIfAny).hasMessage("1 send failed and nobody looked. It broke.");
        assertThatNoException().isThrownBy(unseen::throwIfAny);
    }

    @Test
    void aCallerThatGaveUpWaitingHasNotSeenTheFailure() {
        assertThatThrownBy(() -> future.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(future.orTimeout(1, MILLISECONDS)::join).hasCauseInstanceOf(TimeoutException.class);
        future.fail(failure());

        assertThatThrownBy(unseen::throwIfAny).hasMessageContaining("nobody looked");
    }

    @Test
    void theCountStaysExactBeyondTheExamplesThatAreKept() {
        List<SendFuture<String>> futures = Stream.generate(() -> new SendFuture<String>(unseen))
                .limit(1_000)
                .toList();
        futures.forEach(each -> each.fail(failure()));
        futures.subList(0, 998)
                .forEach(each -> assertThat(catchThrowable(each::join)).isNotNull());

        assertThatThrownBy(unseen::throwIfAny).hasMessageStartingWith("2 sends failed");
    }
}
