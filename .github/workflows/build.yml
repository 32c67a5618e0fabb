name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25, cache: maven}
      - uses: mamba-org/setup-micromamba@v2
      - name: Test
        run: .ci/run
      - name: Package
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq fakeroot rpm
          ./build -Pinstallers -Dquick -Dmaven.test.skip package
      - name: Install, use and remove
        run: |
          sudo apt-get install -y -qq ./installers/target/dist/*.deb
          scripts/smoke /usr/bin/assay
          sudo dpkg --remove assay
          test ! -e /opt/assay
      - name: Sign
        env:
          KEY: ${{ secrets.LINUX_SIGNING_KEY }}
        if: env.KEY != ''
        run: |
          gpg --batch --import <<<"$KEY"
          for package in installers/target/dist/*; do gpg --batch --armor --detach-sign "$package"; done
      - uses: actions/upload-artifact@v5
        with: {name: linux, path: installers/target/dist, if-no-files-found: error, compression-level: 0}

  windows:
    # It has WiX 3, which jpackage makes the .msi with.
    runs-on: windows-2022
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25, cache: maven}
      - name: Take the certificate
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        if: env.CERTIFICATE != ''
        shell: pwsh
        run: |
          $file = Join-Path $env:RUNNER_TEMP signing.pfx
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $taken = Import-PfxCertificate $file -CertStoreLocation Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          "WINDOWS_SIGNING_THUMBPRINT=$($taken.Thumbprint)" >> $env:GITHUB_ENV
          (Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe")[-1].DirectoryName >> $env:GITHUB_PATH
      - name: Test and package
        shell: cmd
        run: call build.cmd -Pinstallers verify
      - name: Start from the sources
        shell: cmd
        run: call assay.cmd run sample-data\crm\customers.yaml --dry-run
      - name: Install, use and remove
        run: |
          package=$(cygpath -wa installers/target/dist/*.msi)
          folder="$(cygpath "$LOCALAPPDATA")/Programs/Assay Workbench"
          msiexec //i "$package" //qn
          scripts/smoke "$folder/assay.exe"
          msiexec //x "$package" //qn
          test ! -e "$folder/assay.exe"
      - uses: actions/upload-artifact@v5
        with: {name: windows, path: installers/target/dist, if-no-files-found: error, compression-level: 0}

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25, cache: maven}
      - name: Take the certificate
        env:
          CERTIFICATE: ${{ secrets.MAC_CERTIFICATE }}
          PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          NAME: ${{ secrets.MAC_SIGNING_NAME }}
        if: env.CERTIFICATE != ''
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          lock=$(uuidgen)
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security import "$RUNNER_TEMP/signing.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/signing.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          echo "MAC_SIGNING_NAME=$NAME" >>"$GITHUB_ENV"
      - name: Test and package
        run: ./build -Pinstallers verify
      - name: Notarize
        env:
          ACCOUNT: ${{ secrets.APPLE_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
        if: env.ACCOUNT != ''
        run: |
          xcrun notarytool submit installers/target/dist/*.dmg --wait --apple-id "$ACCOUNT" --password "$PASSWORD" --team-id "$TEAM"
          xcrun stapler staple installers/target/dist/*.dmg
      - name: Install and use
        run: |
          hdiutil attach installers/target/dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/disk"
          ditto "$RUNNER_TEMP/disk/Assay Workbench.app" "/Applications/Assay Workbench.app"
          hdiutil detach "$RUNNER_TEMP/disk"
          codesign --verify --deep "/Applications/Assay Workbench.app"
          scripts/smoke "/Applications/Assay Workbench.app/Contents/MacOS/assay"
      - uses: actions/upload-artifact@v5
        with: {name: macos, path: installers/target/dist, if-no-files-found: error, compression-level: 0}
