@echo off
rem Hedgerow's command line. JAVA_HOME picks the JVM and JAVA_OPTS adds to its options.
setlocal
set "HEDGEROW_ROOT=%~dp0.."
if not exist "%HEDGEROW_ROOT%\target\hedgerow.jar" (
  echo hedgerow: not built yet; run "mvn -q -DskipTests package" first 1>&2
  exit /b 1
)
set "HEDGEROW_JAVA=java"
if defined JAVA_HOME set "HEDGEROW_JAVA=%JAVA_HOME%\bin\java"
set "HEDGEROW_PATH=%HEDGEROW_ROOT%\target\hedgerow.jar;%HEDGEROW_ROOT%\target\lib\*"
if defined CLASSPATH set "HEDGEROW_PATH=%HEDGEROW_PATH%;%CLASSPATH%"
"%HEDGEROW_JAVA%" %JAVA_OPTS% "-Dhedgerow.home=%HEDGEROW_ROOT%" -Dweka.packageManager.offline=true -cp "%HEDGEROW_PATH%" hedgerow.cli.Main %*
exit /b %ERRORLEVEL%
