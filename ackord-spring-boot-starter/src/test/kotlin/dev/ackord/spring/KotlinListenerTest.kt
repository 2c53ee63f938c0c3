package dev.ackord.spring

import org.apache.kafka.clients.producer.ProducerRecord
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.params.ParameterizedTest
import org.junit.jupiter.params.provider.EnumSource
import org.springframework.jdbc.support.JdbcTransactionManager
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.kafka.support.Acknowledgment
import org.springframework.kafka.support.KafkaHeaders
import org.springframework.messaging.handler.annotation.Header
import org.springframework.messaging.handler.annotation.Payload
import java.io.IOException

class KotlinListenerTest {
    class Records(private val seen: MutableList<String>) {
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = ["\${topic}"])
        fun on(@Payload(required = false) value: String?, @Header(KafkaHeaders.OFFSET) offset: Long, ack: Acknowledgment) {
            seen += "$offset ${value ?: "tombstone"}"
            if (value == "poison") throw IOException("A checked exception that Kotlin does not declare")
            ack.acknowledge()
        }
    }

    class Batches(private val seen: MutableList<String>) {
        @Inbox(expression = "toUpperCase()")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = ["\${topic}"], batch = "true")
        fun on(values: List<String>) {
            seen += values
        }
    }

    class Suspends {
        @KafkaListener(id = App.LISTENER, topics = ["t"])
        suspend fun on(value: String) = check(value.isNotEmpty())
    }

    @ParameterizedTest
    @EnumSource(Engine::class)
    fun `a record listener takes nullable payloads and throws checked exceptions`(engine: Engine) {
        Scene().use { scene ->
            scene.send("a", "poison")
            scene.sendAll(listOf(ProducerRecord<String, String>(scene.topic, "k", null)))

            scene.app(Records(scene.seen)).set("spring.kafka.listener.ack-mode", "manual").withErrorHandler().startOn(engine)

            scene.awaitCommitted(3)
            assertThat(scene.seen).containsExactly("0 a", "1 poison", "1 poison", "1 poison", "2 tombstone")
            assertThat(scene.deadValues()).containsExactly("poison")
        }
    }

    @Test
    fun `a batch listener of a final class has an inbox`() {
        Scene().use { scene ->
            scene.send("a", "A", "b")

            scene.app(Batches(scene.seen)).withBean(JdbcTransactionManager(Databases.inMemory())).startOn(Engine.ACKORD)

            scene.awaitCommitted(3)
            assertThat(scene.seen).containsExactly("a", "b")
        }
    }

    @Test
    fun `a suspend function runs on Spring's container`() {
        App.idle().withBean(Suspends()).start().use { app ->
            assertThat(Engine.of(app.container())).isEqualTo(Engine.SPRING)
        }
    }
}
