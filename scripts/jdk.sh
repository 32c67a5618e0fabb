# Sourced by the launchers: points JAVA_HOME at a JDK 25, installing one if micromamba is at hand.

assay_tools=${XDG_CACHE_HOME:-$HOME/.cache}/assay/tools

assay_find_jdk() {
  local home javac
  javac=$(command -v javac) && javac=$(readlink -f "$javac")
  for home in "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "$HOME"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "$assay_tools/jdk/lib/jvm"; do
    if [[ -x $home/bin/javac && -f $home/release && $(<"$home/release") == *'JAVA_VERSION="25'* ]]; then
      export JAVA_HOME=$home
      return 0
    fi
  done
  return 1
}

# assay_install FOLDER PACKAGES ADVICE
assay_install() {
  if ! command -v micromamba >/dev/null; then
    echo "$3" >&2
    exit 3
  fi
  echo "Installing $2 into $assay_tools/$1" >&2
  local packages
  read -ra packages <<<"$2"
  micromamba create -y -q -p "$assay_tools/$1" -c conda-forge "${packages[@]}" >&2
}

if ! assay_find_jdk; then
  assay_install jdk openjdk=25 "Assay needs a JDK 25. Install one (Eclipse Temurin, say) and set JAVA_HOME to it."
  assay_find_jdk
fi
