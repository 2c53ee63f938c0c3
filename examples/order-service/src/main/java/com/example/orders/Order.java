package com.example.orders;

/** Its key in Kafka is the product, so the orders for one product are decided one after the other. */
public record Order(String id, String product, int quantity) {}
