# Sets up the toolchain on Windows or macOS, builds Triptych and runs it. `./run.ps1 help` lists the commands.
# It declares no parameters, so that PowerShell passes Triptych's own flags on as they are.
Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'

[string[]]$words = $args
[string]$command = $words | Select-Object -First 1
[string[]]$rest = @($words | Select-Object -Skip 1)
[bool]$onWindows = $env:OS -eq 'Windows_NT'
[string]$preset = if ($onWindows) { 'windows' } else { 'macos' }
[string]$cache = Join-Path $(if ($onWindows) { $env:LOCALAPPDATA } else { "$HOME/Library/Caches" }) 'triptych'
[string]$build = Join-Path $PSScriptRoot "build/$preset"

# Runs a step of the build, whose output must not mix with Triptych's.
function Invoke-Step([string]$Program, [string[]]$Arguments) {
    & $Program @Arguments | ForEach-Object { [Console]::Error.WriteLine($_) }
    if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
}

function Install-Toolchain {
    [string]$packages = Join-Path $PSScriptRoot 'environment.yml'
    [string]$folder = Join-Path $cache "env-$((Get-FileHash -LiteralPath $packages).Hash.Substring(0, 12))"
    if (-not (Test-Path -LiteralPath "$folder/.complete")) {
        $manager = Get-Command micromamba, mamba, conda -CommandType Application -ErrorAction Ignore | Select-Object -First 1
        if (-not $manager) {
            [Console]::Error.WriteLine('run: install micromamba, mamba or conda, then run this again.')
            exit 1
        }
        [Console]::Error.WriteLine("Installing libraries into $folder. This happens once.")
        Remove-Item -LiteralPath $folder -Recurse -Force -ErrorAction Ignore
        Invoke-Step $manager.Source @('env', 'create', '--yes', '--quiet', '--prefix', $folder, '--file', $packages)
        [IO.File]::WriteAllText("$folder/.complete", '')
    }
    $folder
}

function Invoke-Build([string[]]$Targets) {
    [string]$record = Join-Path $build 'toolchain'
    if (-not (Test-Path -LiteralPath $record) -or [IO.File]::ReadAllText($record) -ne $env:CONDA_PREFIX) {
        Invoke-Step cmake @('-S', $PSScriptRoot, '--preset', $preset, '--fresh', '--log-level=ERROR')
        [IO.File]::WriteAllText($record, $env:CONDA_PREFIX)
    }
    Invoke-Step cmake (@('--build', $build, '--target') + $Targets)
}

if ($command -eq 'help') {
    @'
./run.ps1 [FILE...]            open the studio
./run.ps1 level|card|game ...  run a command-line verb (./run.ps1 --help lists them)
./run.ps1 bench                measure the speed
./run.ps1 test [CTEST ARG...]  build and run the tests
./run.ps1 build [TARGET...]    build only
'@
    exit 0
}

# A script shares its variables with the shell that calls it, so they are put back.
[hashtable]$usual = @{}
foreach ($name in 'PATH', 'CONDA_PREFIX', 'CCACHE_DIR', 'CCACHE_SLOPPINESS', 'QT_PLUGIN_PATH') {
    $usual[$name] = [Environment]::GetEnvironmentVariable($name)
}
try {
    $env:CONDA_PREFIX = Install-Toolchain
    [string]$prefix = if ($onWindows) { Join-Path $env:CONDA_PREFIX 'Library' } else { $env:CONDA_PREFIX }
    $env:PATH = (Join-Path $prefix 'bin'), $env:CONDA_PREFIX, $env:PATH -join [IO.Path]::PathSeparator
    $env:QT_PLUGIN_PATH = Join-Path $prefix 'lib/qt6/plugins'
    $env:CCACHE_DIR = Join-Path $cache 'ccache'
    $env:CCACHE_SLOPPINESS = 'pch_defines,time_macros,include_file_mtime,include_file_ctime'
    switch -CaseSensitive ($command) {
        'build' { Invoke-Build $(if ($rest) { $rest } else { 'all' }) }
        'test' {
            Invoke-Build 'all'
            & ctest --test-dir $build --output-on-failure --parallel ([Environment]::ProcessorCount) @rest
        }
        default {
            Invoke-Build $(if ($command -eq 'bench') { 'triptych', 'triptych-bench' } else { 'triptych', 'triptych-lab' })
            & (Join-Path $build 'triptych') @words
        }
    }
    exit $LASTEXITCODE
} finally {
    foreach ($name in $usual.Keys) { [Environment]::SetEnvironmentVariable($name, $usual[$name]) }
}
