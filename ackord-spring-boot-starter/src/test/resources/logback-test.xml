<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level [%thread] %logger{0} %msg%n%ex{3}</pattern>
    </encoder>
  </appender>
  <logger name="dev.ackord" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
