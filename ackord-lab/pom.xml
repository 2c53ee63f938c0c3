<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ackord</groupId>
    <artifactId>ackord-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ackord-lab</artifactId>
  <description>Scenarios in which real brokers lose, repeat and reorder records, and the fixes hold.</description>

  <properties>
    <module.name>dev.ackord.lab</module.name>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ackord</groupId>
      <artifactId>ackord-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ackord</groupId>
      <artifactId>ackord-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ackord</groupId>
      <artifactId>ackord-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
