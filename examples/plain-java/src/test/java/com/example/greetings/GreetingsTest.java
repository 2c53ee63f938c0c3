package com.example.greetings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.KafkaCluster;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class GreetingsTest {
    @Test
    void printsWhatItPublished() throws InterruptedException {
        var printed = new ByteArrayOutputStream();

        Greetings.run(KafkaCluster.shared().bootstrapServers(), new PrintStream(printed, true, UTF_8));

        assertThat(printed.toString(UTF_8).lines())
                .containsExactlyInAnyOrder("Good morning", "Good afternoon", "Good evening");
    }
}
