package dev.ackord.cli.demo;

import java.util.ArrayList;
import java.util.List;

/** The demo's own events: twenty changes to each order. */
final class Orders {
    private static final int EVENTS_PER_ORDER = 20;
    private static final int RESEND_EVERY = 1_000;
    private static final int POISON_EVERY = 10_000;
    private static final String NO_QUANTITY = "\"quantity\":0,";

    private Orders() {}

    /** Returns {@code count} events in the order of sending. A few stand there twice, and a few are poison. */
    static List<Event> generate(int count) {
        int orders = Math.max(1, count / EVENTS_PER_ORDER);
        List<Event> sends = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String id = "event-" + i;
            String order = "order-" + i % orders;
            boolean poison = i % POISON_EVERY == 7;
            String payload = "{\"id\":\"" + id + "\",\"order\":\"" + order + "\",\"quantity\":"
                    + (poison ? 0 : 1 + i % 9) + ",\"version\":" + i / orders + "}";
            sends.add(new Event(id, order, payload, poison));
            if (i % RESEND_EVERY == 4) {
                sends.add(sends.get(sends.size() - 3));
            }
        }
        return sends;
    }

    /** The handler's business rule, which the poison breaks. */
    static void requireQuantity(String payload) {
        if (payload.contains(NO_QUANTITY)) {
            throw new IllegalArgumentException("An order needs a quantity of 1 or more.");
        }
    }
}
