@echo off
rem Runs the operator commands. ACKORD_CLASSPATH adds jars, and ACKORD_OPTS adds JVM options.
setlocal EnableExtensions DisableDelayedExpansion

set "ACKORD_COMMAND=%~1"
if "%ACKORD_COMMAND%"=="--verbose" set "ACKORD_COMMAND=%~2"
for %%c in (demo lab cluster) do if "%ACKORD_COMMAND%"=="%%c" goto needs_wsl

if defined JAVA_HOME goto java_from_home
set "ACKORD_JAVA=java.exe"
where /q java.exe || goto no_java
goto run

:java_from_home
set "ACKORD_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%ACKORD_JAVA%" goto no_java

:run
set "ACKORD_JARS=%~dp0..\lib\*"
if defined ACKORD_CLASSPATH set "ACKORD_JARS=%ACKORD_JARS%;%ACKORD_CLASSPATH%"
"%ACKORD_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8 %ACKORD_OPTS% -cp "%ACKORD_JARS%" dev.ackord.cli.Main %*
exit /b %ERRORLEVEL%

:needs_wsl
>&2 echo ackord: %ACKORD_COMMAND% controls its brokers with POSIX signals, which Windows lacks. Run bin/ackord in WSL.
exit /b 2

:no_java
>&2 echo ackord: cannot find "%ACKORD_JAVA%". Install a JDK, version 17 or later, or set JAVA_HOME.
exit /b 2
