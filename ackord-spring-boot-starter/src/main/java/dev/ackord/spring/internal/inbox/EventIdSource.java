package dev.ackord.spring.internal.inbox;

import dev.ackord.inbox.EventId;
import dev.ackord.listen.InvalidRecordException;
import dev.ackord.spring.Inbox;
import dev.ackord.spring.internal.SpringFields;
import java.util.UUID;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.Expression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.SimpleEvaluationContext;
import org.springframework.kafka.listener.adapter.MessagingMessageListenerAdapter;
import org.springframework.util.Assert;

/** Reads from an {@link Inbox} where its event ids are. */
final class EventIdSource {
    private EventIdSource() {}

    static EventId of(Inbox annotation, MessagingMessageListenerAdapter<?, ?> adapter) {
        Assert.state(
                annotation.header().isBlank() != annotation.expression().isBlank(),
                "Say where the event id is, with either header = \"...\" or expression = \"...\".");
        if (annotation.expression().isBlank()) {
            return EventId.header(annotation.header());
        }
        Expression expression = new SpelExpressionParser().parseExpression(annotation.expression());
        EvaluationContext context = SimpleEvaluationContext.forReadOnlyDataBinding()
                .withInstanceMethods()
                .build();
        Function<ConsumerRecord<?, ?>, @Nullable Object> payloads = SpringFields.payloadsOf(adapter);
        return EventId.from(
                record -> record.value() == null ? null : text(expression.getValue(context, payloads.apply(record))));
    }

    /** Any other type's {@code toString} may differ between two copies of an event. */
    private static @Nullable String text(@Nullable Object id) {
        if (id == null || id instanceof CharSequence || id instanceof Number || id instanceof UUID) {
            return id == null ? null : id.toString();
        }
        throw new InvalidRecordException("The expression of @Inbox gave a "
                + id.getClass().getName() + ". It must give text, a number or a UUID.");
    }
}
