@echo off
rem Double-click this file to start Kismet Table.
setlocal
if not exist "%~dp0run.py" goto zipped

rem Only Python 3.11 and later have tomllib.
rem With no Python, Windows still has a "python" that only points to its Store, so each is tried.
rem Pyenv's "python" is a batch file, from which only "call" comes back.
set "PYTHON=py -3"
call %PYTHON% -c "import tomllib" >nul 2>nul
if not errorlevel 1 goto start
set "PYTHON=python"
call %PYTHON% -c "import tomllib" >nul 2>nul
if not errorlevel 1 goto start

echo Kismet Table needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.
goto failed

:zipped
echo This file is not in its folder. If you opened a zip, choose Extract All and start it from there.
goto failed

:start
%PYTHON% "%~dp0run.py" --browser %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
