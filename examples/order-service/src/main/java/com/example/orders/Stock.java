package com.example.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;

@Entity
public class Stock {
    @Id
    private String product;

    private int available;

    /** Guards against whatever else writes to the table. */
    @Version
    private long version;

    protected Stock() {}

    int available() {
        return available;
    }

    boolean reserve(int quantity) {
        if (quantity < 1 || quantity > available) {
            return false;
        }
        available -= quantity;
        return true;
    }
}
