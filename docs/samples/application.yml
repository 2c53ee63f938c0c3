spring:
  application:
    name: orders
  kafka:
    bootstrap-servers: ${KAFKA_BROKERS}
    producer:
      acks: all  # was 1
      enable-idempotence: false
    consumer:
      group-id: ${spring.application.name}
      auto-offset-reset: earliest
      isolation-level: read-committed
---
spring:
  config:
    activate:
      on-profile: prod
  kafka:
    consumer:
      enableAutoCommit: true
