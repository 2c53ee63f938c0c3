x-kafka: &kafka
  KAFKA_PROCESS_ROLES: broker,controller
  KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka-1:9093,2@kafka-2:9093,3@kafka-3:9093
  KAFKA_DEFAULT_REPLICATION_FACTOR: 3
  KAFKA_MIN_INSYNC_REPLICAS: ${MIN_ISR:-1}
  KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
  KAFKA_HEAP_OPTS: -Xmx512m

services:
  kafka-1:
    image: apache/kafka:4.4.0
    environment:
      <<: *kafka
      KAFKA_NODE_ID: 1
  kafka-2:
    image: apache/kafka:4.4.0
    environment:
      <<: *kafka
      KAFKA_NODE_ID: 2
  kafka-3:
    image: apache/kafka:4.4.0
    environment:
      <<: *kafka
      KAFKA_NODE_ID: 3
  ui:
    image: kafbat/kafka-ui
    environment:
      - KAFKA_CLUSTERS_0_BOOTSTRAPSERVERS=kafka-1:9092
