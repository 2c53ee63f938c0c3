package com.example.orders;

import dev.ackord.spring.Inbox;
import dev.ackord.spring.Outbox;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

// docs:start spring-orders
@Component
class OrderListener {
    private final Stocks stocks;
    private final Outbox<String, Decision> outbox;

    OrderListener(Stocks stocks, Outbox<String, Decision> outbox) {
        this.stocks = stocks;
        this.outbox = outbox;
    }

    @Inbox(expression = "id")
    @KafkaListener(id = "order-service", topics = "orders")
    void decide(Order order) {
        boolean accepted = stocks.findById(order.product())
                .map(stock -> stock.reserve(order.quantity()))
                .orElse(false);
        outbox.add("order-decisions", order.id(), new Decision(order.id(), accepted));
    }
}
// docs:end
