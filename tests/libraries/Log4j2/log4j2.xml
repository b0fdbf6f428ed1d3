<Configuration>
  <Appenders>
    <Console name="console"><PatternLayout pattern="%-5level %logger %X{site} %M:%L %msg%n"/></Console>
  </Appenders>
  <Loggers>
    <Logger name="gateway.sensor" level="debug"/>
    <Root level="info"><AppenderRef ref="console"/></Root>
  </Loggers>
</Configuration>
