package dev.ackord.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ConventionsTest {
    @Test
    void helpGoesToStandardOutput() {
        Cli.Result result = Cli.run("--help");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("completion", "Exit status");
    }

    @Test
    void noCommandShowsTheHelpAndFails() {
        Cli.Result result = Cli.run();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Commands:");
    }

    @Test
    void aMisspeltCommandGetsASuggestion() {
        Cli.Result result = Cli.run("compeltion");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("Did you mean 'completion'?");
    }

    @Test
    void anErrorUnderJsonIsOneDocumentWithoutSecrets() {
        Cli.Result result = Cli.run("completion", "--json", "jdbc:x://ann:hunter2@db/a?password=hunter2&ssl=true");
        assertThat(result.json().get("exitStatus").asInt()).isEqualTo(2);
        assertThat(result.out() + result.err()).contains("ssl=true").doesNotContain("hunter2");
    }

    @Test
    void completionKnowsTheOptions() {
        assertThat(Cli.run("completion").out()).contains("complete -F _complete_ackord", "--verbose");
    }
}
