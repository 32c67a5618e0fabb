@echo off
rem Called by the launchers: points JAVA_HOME at a JDK 25, or fails with advice.
if defined JAVA_HOME call :try "%JAVA_HOME%" && exit /b 0
for /f "delims=" %%j in ('where javac 2^>nul') do call :try "%%~dpj.." && exit /b 0
for %%v in ("%ProgramFiles%\Eclipse Adoptium" "%LOCALAPPDATA%\Programs\Eclipse Adoptium" "%ProgramFiles%\Java" "%ProgramFiles%\Microsoft" "%ProgramFiles%\Zulu" "%ProgramFiles%\Amazon Corretto" "%USERPROFILE%\.jdks") do (
  for /d %%j in ("%%~v\*") do call :try "%%~j" && exit /b 0
)
>&2 echo Assay needs a JDK 25. Install one, such as Eclipse Temurin, and set JAVA_HOME to it.
exit /b 3

:try
if not exist "%~f1\bin\javac.exe" exit /b 1
findstr /r "^JAVA_VERSION=.25" "%~f1\release" >nul 2>nul || exit /b 1
set "JAVA_HOME=%~f1"
exit /b 0
