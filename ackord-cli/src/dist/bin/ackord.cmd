@echo off
rem Runs the operator commands. Use WSL for cluster, demo and lab, which send POSIX signals.
setlocal
set "ACKORD_JAVA=java"
if defined JAVA_HOME set "ACKORD_JAVA=%JAVA_HOME%\bin\java"
set "ACKORD_JARS=%~dp0..\lib\*"
if defined ACKORD_CLASSPATH set "ACKORD_JARS=%ACKORD_JARS%;%ACKORD_CLASSPATH%"
"%ACKORD_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8 %ACKORD_OPTS% -cp "%ACKORD_JARS%" dev.ackord.cli.Main %*
exit /b %ERRORLEVEL%
