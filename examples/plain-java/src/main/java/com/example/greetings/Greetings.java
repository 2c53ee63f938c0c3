package com.example.greetings;

import dev.ackord.Ackord;
import dev.ackord.listen.Ordering;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes three records, and prints them as a listener gets them. */
public final class Greetings {
    private static final List<String> NAMES = List.of("morning", "afternoon", "evening");

    private Greetings() {}

    public static void main(String[] arguments) throws InterruptedException {
        run(arguments.length > 0 ? arguments[0] : "localhost:9092", System.out);
    }

    static void run(String bootstrapServers, PrintStream out) throws InterruptedException {
        CountDownLatch unread = new CountDownLatch(NAMES.size());
        // Closing it lets running handlers end, and commits what they did.
        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", bootstrapServers))) {
            ackord.createTopic("greetings", 3);

            var publisher = ackord.publisher(new StringSerializer(), new StringSerializer());
            for (String name : NAMES) {
                publisher
                        .send(new ProducerRecord<>("greetings", name, "Good " + name))
                        .join();
            }

            ackord.listener("greeter", new StringDeserializer(), new StringDeserializer())
                    .topics("greetings")
                    .ordering(Ordering.KEY)
                    .concurrency(8)
                    .start(record -> {
                        out.println(record.value());
                        unread.countDown();
                    });
            unread.await();
        }
    }
}
