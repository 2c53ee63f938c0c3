<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level [%thread] %logger{0} %mdc %.-600msg%n%.-2000ex{5}%nopex</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.kafka" level="ERROR"/>
  <root level="INFO">
    <appender-ref ref="console"/>
  </root>
</configuration>
