package dev.ackord.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@code @KafkaListener}'s database work commit once for each event id. The listener runs in a Spring
 * transaction that also stores the id, and is not called for an id that is stored already. On a class, it applies to
 * all of its listeners. Set either {@link #header} or {@link #expression}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Inbox {
    /** The header that holds the event id. Ackord's publisher and outbox write {@code eventId}. */
    String header() default "";

    /** A SpEL expression on the converted payload, such as {@code orderId}. It must give text, a number or a UUID. */
    String expression() default "";

    /** The bean name or qualifier of the transaction manager. It is needed when several databases have one. */
    String transactionManager() default "";

    /**
     * Lets records that are ready together share one transaction, which is several times faster. When one fails, its
     * neighbours roll back and run again, so this is for listeners that touch only the database.
     */
    boolean sharedTransactions() default false;
}
