@echo off
rem Starts Assay in the caller's folder, building it first when the sources are newer.
setlocal
rem The program sees these variables too, so their names are ones that no contract would use.
set "assay_root=%~dp0"
set "assay_out=%~dp0app\target\quick"
call "%assay_root%scripts\jdk.cmd" || exit /b 3
set assay_java="%JAVA_HOME%\bin\java.exe" "@%assay_root%scripts\jvm.options" -cp "%assay_out%\assay.jar"

call :is_built || call :rebuild || exit /b 3

set "assay_cache=%assay_out%\commands.aot"
if "%~1"=="" set "assay_cache=%assay_out%\window.aot"
if exist "%~1" if not exist "%~1\" set "assay_cache=%assay_out%\window.aot"
if exist "%assay_cache%" set assay_java=%assay_java% "-XX:AOTCache=%assay_cache%"
%assay_java% dev.assay.app.Main %*
exit /b %errorlevel%

rem cmd cannot compare the times of files.
:is_built
if not exist "%assay_out%\built" exit /b 1
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:assay_root; $built = Get-Item app/target/quick/built; $sources = @(Get-Item pom.xml, scripts/jvm.options, sample-data/*/*.*, app/pom.xml, engine/pom.xml, engine/*/pom.xml) + @(Get-Item app/src/main, engine/src/main, engine/*/src/main | Get-ChildItem -Recurse); if (($sources | Where-Object LastWriteTimeUtc -gt $built.LastWriteTimeUtc) -or ((Get-Content app/target/quick/built).Trim() -ne $env:JAVA_HOME)) { exit 1 }" <nul
exit /b %errorlevel%

:rebuild
setlocal
>&2 echo Building Assay...
if not exist "%assay_out%" mkdir "%assay_out%"
rem A cache made for other jars would run their code, and a connector would load a dropped library.
del /f /q "%assay_out%\built" "%assay_out%\*.aot" >nul 2>nul
for %%m in (app engine\lake engine\spark) do rmdir /s /q "%assay_root%%%m\target\quick\connectors" 2>nul
>"%assay_out%\building" (for %%h in ("%JAVA_HOME%") do echo %%~h)
set "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC %MAVEN_OPTS%"
call "%assay_root%build.cmd" --quiet -Dquick -Dmaven.test.skip package 1>&2 || exit /b 3
for %%c in (commands window) do call :train %%c
move /y "%assay_out%\building" "%assay_out%\built" >nul
exit /b 0

rem Using the samples teaches the JVM which classes to have ready. Assay works without, only slower to start.
:train
%assay_java% "-XX:AOTCacheOutput=%assay_out%\%1.aot" dev.assay.app.Training %1 "%assay_root%sample-data" >"%assay_out%\%1.log" 2>&1 || del /f /q "%assay_out%\%1.aot" 2>nul
exit /b 0
