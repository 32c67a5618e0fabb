@echo off
rem Runs Maven on a JDK 25: "build verify" checks everything, "build spotless:apply" formats.
setlocal
cd /d "%~dp0"
call scripts\jdk.cmd || exit /b 3
where /q mvn || (
  >&2 echo Building Assay needs Apache Maven 3.8 or later on the PATH.
  exit /b 3
)
call mvn --batch-mode --no-transfer-progress -Dstyle.color=never %*
exit /b %errorlevel%
