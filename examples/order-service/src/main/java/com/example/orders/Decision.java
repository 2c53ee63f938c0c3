package com.example.orders;

public record Decision(String orderId, boolean accepted) {}
