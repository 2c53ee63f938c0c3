package dev.ackord.jdbc.bank;

import java.util.Random;

record Transfer(int id, int from, int to, long amount, Twist twist) {
    static final int ACCOUNTS = 50;

    enum Twist {
        NONE,
        DECLINED,
        ENRICHER_POISON,
        BOOKKEEPER_POISON
    }

    static Transfer random(int id, Random random) {
        int from = random.nextInt(ACCOUNTS);
        int to = (from + 1 + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS;
        Twist twist = id % 100 < Twist.values().length ? Twist.values()[id % 100] : Twist.NONE;
        return new Transfer(id, from, to, 1 + random.nextInt(1_000_000), twist);
    }

    static Transfer parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Transfer(
                Integer.parseInt(parts[0]),
                Integer.parseInt(parts[1]),
                Integer.parseInt(parts[2]),
                Long.parseLong(parts[3]),
                Twist.valueOf(parts[4]));
    }

    String text() {
        return id + " " + from + " " + to + " " + amount + " " + twist;
    }
}
